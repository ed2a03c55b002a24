<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-life-pattern">
    <comment>Game of Life pattern</comment>
    <icon name="vivarium"/>
    <!-- The system's list takes .rle for a bitmap, at the usual weight of 50. -->
    <glob pattern="*.rle" weight="60"/>
    <glob pattern="*.mc"/>
    <glob pattern="*.mcl"/>
    <glob pattern="*.cells"/>
    <glob pattern="*.lif"/>
    <glob pattern="*.life"/>
    <glob pattern="*.viv"/>
  </mime-type>
</mime-info>
