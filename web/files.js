// Files in and out. src/app/platform/web/files.rs is the other side.

const DOWNLOAD_LIFETIME_MS = 60_000;

const vivariumFiles = {
  /** @param {(files: File[]) => void} listener */
  onDrop(listener) {
    addEventListener("drop", (event) => listener(Array.from(event.dataTransfer?.files ?? [])));
  },
  /** Refuses a file before its size can exhaust the game's memory. @param {File} file */
  async read(file) {
    const megabytes = file.name.toLowerCase().endsWith(".viv") ? 600 : 200;
    if (file.size > megabytes * 2 ** 20) throw new Error(`it holds more than the limit of ${megabytes} MB`);
    try {
      return new Uint8Array(await file.arrayBuffer());
    } catch (cause) {
      throw new Error("the browser cannot read it. If it is a folder, zip it first", { cause });
    }
  },
  /** @param {string} name @param {Uint8Array<ArrayBuffer>} bytes */
  download(name, bytes) {
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
    link.download = name;
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_LIFETIME_MS);
  },
};
Object.assign(window, { vivariumFiles });
