// Sends files as soon as they are chosen, dropped anywhere on the page, or pasted.
import { complain } from "./live.js";

const LIMIT_MB = 200;

/** @returns {HTMLFormElement | null} */
const uploadForm = () => document.querySelector("form[data-upload]");

/**
 * @param {HTMLFormElement} form
 * @param {File[]} files In place of the pasted text, if there are any.
 */
function send(form, files) {
  if (files.reduce((size, file) => size + file.size, 0) > LIMIT_MB * 1e6) {
    refuse(form, `That is over ${LIMIT_MB} MB. The command line reads files of any size.`);
    return;
  }
  const body = new FormData(form);
  if (files.length) body.delete("file");
  for (const file of files) body.append("file", file);

  const bar = /** @type {HTMLProgressElement} */ (form.querySelector("progress"));
  const request = new XMLHttpRequest(); // unlike fetch, it reports how much has been sent
  request.open("POST", "/uploads");
  request.responseType = "json";
  request.setRequestHeader("Accept", "application/json");
  request.upload.onprogress = ({ loaded, total }) => {
    bar.hidden = false;
    bar.value = loaded / (total || 1);
  };
  request.onloadend = () => {
    bar.hidden = true;
    const reply = request.response;
    if (reply?.address) location.assign(reply.address);
    else refuse(form, reply?.message ?? "That could not be sent. Is it a folder, or has chessodds stopped?");
  };
  request.send(body);
}

/**
 * @param {HTMLFormElement} form
 * @param {string} message
 */
function refuse(form, message) {
  const help = form.querySelector("#file-help");
  if (!help) return complain(message);
  form.querySelector("details")?.toggleAttribute("open", true);
  help.className = "error";
  help.setAttribute("role", "alert");
  help.textContent = message;
}

/** @param {DragEvent} event */
function onDrag(event) {
  const form = uploadForm();
  if (!form || !event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  document.body.classList.toggle("dragging", event.type === "dragover");
  if (event.type === "drop") send(form, [...event.dataTransfer.files]);
}

/** @param {ClipboardEvent} event */
function onPaste(event) {
  const form = uploadForm();
  const inField = event.target instanceof Element && event.target.matches("[type=text], textarea");
  if (!form || !event.clipboardData || inField) return;
  // A spreadsheet puts a picture of the cells beside their text, so text comes first.
  const text = event.clipboardData.getData("text/plain");
  const files = [...event.clipboardData.files];
  const isText = text.includes("\n") || (text.trim() && !files.length);
  if (isText || files.length) send(form, isText ? [new File([text], "pasted text")] : files);
}

export function startUploads() {
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    document.addEventListener(type, onDrag);
  }
  document.addEventListener("paste", onPaste);
  document.addEventListener("change", ({ target }) => {
    const form = uploadForm();
    if (form && target instanceof HTMLInputElement && target.form === form && target.files?.length) {
      send(form, [...target.files]);
      target.value = ""; // so that the same file can be chosen again
    }
  });
  document.addEventListener("submit", (event) => {
    const form = uploadForm();
    if (!form || event.target !== form) return;
    event.preventDefault();
    send(form, []);
  });
}
