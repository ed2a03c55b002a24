; Installs Vivarium for one user, which needs no administrator. packaging/pack gives VERSION and OUT.
Unicode true
Name "Vivarium"
OutFile "${OUT}"
Icon vivarium.ico
InstallDir "$LOCALAPPDATA\Programs\Vivarium"
RequestExecutionLevel user
SetCompressor /SOLID lzma

Page directory
Page instfiles
UninstPage uninstConfirm
UninstPage instfiles

!define CLASSES "Software\Classes"
!define TYPE "Vivarium.Pattern"
!define ENTRY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Vivarium"

!macro Associate EXTENSION
  WriteRegStr HKCU "${CLASSES}\${EXTENSION}\OpenWithProgids" "${TYPE}" ""
  ; A program that has the extension keeps it, and Vivarium is then under "Open with".
  ; Windows itself takes .rle for a bitmap.
  ReadRegStr $0 HKCR "${EXTENSION}" ""
  StrCmp $0 "rlefile" +2
  StrCmp $0 "" 0 +2
  WriteRegStr HKCU "${CLASSES}\${EXTENSION}" "" "${TYPE}"
!macroend

!macro Dissociate EXTENSION
  DeleteRegValue HKCU "${CLASSES}\${EXTENSION}\OpenWithProgids" "${TYPE}"
  ReadRegStr $0 HKCU "${CLASSES}\${EXTENSION}" ""
  StrCmp $0 "${TYPE}" 0 +2
  DeleteRegValue HKCU "${CLASSES}\${EXTENSION}" ""
!macroend

!macro ForEachExtension ACTION
  !insertmacro ${ACTION} .rle
  !insertmacro ${ACTION} .mc
  !insertmacro ${ACTION} .mcl
  !insertmacro ${ACTION} .cells
  !insertmacro ${ACTION} .lif
  !insertmacro ${ACTION} .life
  !insertmacro ${ACTION} .viv
  ; SHCNE_ASSOCCHANGED
  System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"
!macroend

Section
  SetOutPath "$INSTDIR"
  File vivarium.exe vivarium.ico LICENSE-MIT LICENSE-APACHE
  WriteUninstaller "$INSTDIR\uninstall.exe"
  CreateShortcut "$SMPROGRAMS\Vivarium.lnk" "$INSTDIR\vivarium.exe" "" "$INSTDIR\vivarium.ico"
  WriteRegStr HKCU "${CLASSES}\${TYPE}" "" "Game of Life pattern"
  WriteRegStr HKCU "${CLASSES}\${TYPE}\DefaultIcon" "" "$INSTDIR\vivarium.ico"
  WriteRegStr HKCU "${CLASSES}\${TYPE}\shell\open\command" "" '"$INSTDIR\vivarium.exe" "%1"'
  !insertmacro ForEachExtension Associate
  WriteRegStr HKCU "${ENTRY}" DisplayName "Vivarium"
  WriteRegStr HKCU "${ENTRY}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${ENTRY}" DisplayIcon "$INSTDIR\vivarium.ico"
  WriteRegStr HKCU "${ENTRY}" UninstallString '"$INSTDIR\uninstall.exe"'
SectionEnd

; Autosaves and options are elsewhere, and stay.
Section Uninstall
  !insertmacro ForEachExtension Dissociate
  DeleteRegKey HKCU "${CLASSES}\${TYPE}"
  DeleteRegKey HKCU "${ENTRY}"
  Delete "$SMPROGRAMS\Vivarium.lnk"
  Delete "$INSTDIR\vivarium.exe"
  Delete "$INSTDIR\vivarium.ico"
  Delete "$INSTDIR\LICENSE-MIT"
  Delete "$INSTDIR\LICENSE-APACHE"
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
SectionEnd
