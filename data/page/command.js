// The command line that asks what a page asks.

/** @param {string} word */
const quoted = (word) =>
  /^[\w+.,/:%@-][\w+=.,/:%@-]*$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;

/**
 * @param {string} command
 * @param {Record<string, string>} options
 * @param {string} scenario a file's text
 */
export function commandLine(command, options, scenario = "") {
  const words = Object.entries(options).map(
    ([name, value]) => `${quoted(`--${name.replaceAll("_", "-")}`)} ${quoted(value)}`,
  );
  const line = ["walsim", command, ...words].join(" ");
  let end = "END";

  while (scenario.includes(end)) end += "_";
  return scenario ? `${line} --scenario - <<'${end}'\n${scenario.trimEnd()}\n${end}` : line;
}
