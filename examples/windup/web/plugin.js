// What the game may ask of its page. The other half is src/shell/browser.rs.
"use strict";
{
  // Other programs on the same site share its local storage.
  const PREFIX = "windup/";
  const [ANSWERED, NO_ANSWER, FAILED] = [0, 1, 2];

  const encode = (text) => new TextEncoder().encode(text);
  const decode = (bytes) => new TextDecoder().decode(bytes);
  const memory = (start, length) => new Uint8Array(wasm_memory.buffer, start >>> 0, length);

  // Each takes a name and a body, and may answer with bytes.
  const verbs = {
    // Storage holds text, so each byte is kept as the character with its number.
    read(name) {
      const item = localStorage.getItem(PREFIX + name);
      return item === null ? undefined : Uint8Array.from(item, (byte) => byte.charCodeAt(0));
    },
    write(name, body) {
      localStorage.setItem(PREFIX + name, Array.from(body, (byte) => String.fromCharCode(byte)).join(""));
    },
    remove(name) {
      localStorage.removeItem(PREFIX + name);
    },
    list() {
      const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
      return encode(JSON.stringify(keys.map((key) => key.slice(PREFIX.length))));
    },
    flag(name) {
      return new URLSearchParams(location.search).has(name) ? new Uint8Array() : undefined;
    },
    show(_, body) {
      document.querySelector("output").textContent = decode(body);
    },
  };

  let answer;
  const imports = {
    windup_request(verb, verbLength, name, nameLength, body, bodyLength) {
      try {
        const call = verbs[decode(memory(verb, verbLength))];
        answer = call(decode(memory(name, nameLength)), memory(body, bodyLength));
        return answer ? ANSWERED : NO_ANSWER;
      } catch (error) {
        answer = encode(error.message);
        return FAILED;
      }
    },
    windup_answer_length: () => answer?.length ?? 0,
    windup_copy_answer: (to) => answer && memory(to, answer.length).set(answer),
  };

  miniquad_add_plugin({ name: "windup", version: 1, register_plugin: ({ env }) => Object.assign(env, imports) });
}
