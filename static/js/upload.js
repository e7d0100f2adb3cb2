// A screenshot is sent as soon as it is chosen, pasted or dropped.

import { byId } from "./page.js";
import { say } from "./speech.js";

export function startUploading() {
  const input = byId("picture");
  const note = byId("picture-note");
  if (!(input instanceof HTMLInputElement) || !note) return;
  note.append(" You can also paste it or drop it here.");

  const send = () => {
    const file = input.files?.[0];
    if (!file) return;
    const isTooLong = file.size > Number(input.dataset.most);
    note.textContent = isTooLong ? (input.dataset.tooLong ?? "") : "Reading the picture…";
    note.className = isTooLong ? "error" : "quiet";
    say(note.textContent);
    if (!isTooLong) input.form?.submit();
  };
  /**
   * @param {Event} event
   * @param {DataTransfer | null} data
   */
  const take = (event, data) => {
    // Cells that are copied from a spreadsheet come with a picture of themselves.
    const isText = event.target instanceof HTMLTextAreaElement && data?.getData("text/plain");
    if (!data?.files.length || isText) return;
    event.preventDefault();
    input.files = data.files;
    send();
  };
  input.addEventListener("change", send);
  document.addEventListener("paste", (event) => take(event, event.clipboardData));
  document.addEventListener("drop", (event) => take(event, event.dataTransfer));
  document.addEventListener("dragover", (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
  // After Back, the same file can be chosen again only if the box is empty.
  const usual = note.textContent;
  window.addEventListener("pageshow", () => {
    input.value = "";
    note.textContent = usual;
  });
}
