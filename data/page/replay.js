// Plays the recordings that render/page/replay.c puts in a page. Times are in nanoseconds.
"use strict";

const PLAYING_TIME_MS = 30000; // of a whole recording, at normal speed
const NO_LOCK = -1;

// Turns a flat list of numbers into objects with these fields.
function records(numbers, ...fields) {
  const list = [];
  for (let i = 0; i < numbers.length; i += fields.length)
    list.push(Object.fromEntries(fields.map((field, j) => [field, numbers[i + j]])));
  return list;
}

// The index of the last item that starts at or before a time, or -1.
function indexAt(items, time) {
  let low = -1;
  let high = items.length;
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (items[middle].from <= time) low = middle;
    else high = middle;
  }
  return low;
}

const itemAt = (items, time) => items[indexAt(items, time)];

function spellBytes(bytes) {
  const units = ["B", "kB", "MB", "GB"];
  let unit = 0;
  for (; bytes >= 1024 && unit < units.length - 1; unit++) bytes /= 1024;
  return `${Number(bytes.toFixed(bytes < 10 ? 1 : 0))} ${units[unit]}`;
}

function spellLsn(lsn) {
  const hex = (number) => number.toString(16).toUpperCase();
  return `${hex(Math.floor(lsn / 2 ** 32))}/${hex(lsn % 2 ** 32).padStart(8, "0")}`;
}

const spellTime = (time, decimals) =>
  (time / 1000).toLocaleString("en", {
    minimumFractionDigits: decimals,
    maximumFractionDigits: decimals,
  });

function append(parent, tag, className = "", text = "") {
  const child = parent.appendChild(document.createElementNS(parent.namespaceURI, tag));
  child.setAttribute("class", className);
  child.textContent = text;
  return child;
}

function readRecording(root) {
  const data = JSON.parse(root.querySelector("script").textContent);
  const named = (kind) => [...root.querySelectorAll(`[data-${kind}]`)];
  const looks = named("look").map((element) => ({
    name: element.textContent,
    letter: element.dataset.letter,
    style: element.dataset.look,
  }));
  const processes = named("process").map((element, i) => ({
    name: element.textContent,
    tag: i < data.backends ? element.textContent.split(" ").pop() : "W",
    spans: records(data.spans[i], "from", "look", "lock"),
  }));
  const locks = named("lock").map((element, i) => ({
    name: element.textContent,
    holds: records(data.holds[i], "from", "to", "process"),
  }));
  const positions = records(data.positions, "from", "insert", "write", "flush");
  return { ...data, looks, processes, locks, positions };
}

// The moments at which something changes, in order, each with a sentence about it.
function listEvents({ processes, locks, looks, positions, length }) {
  const sentences = new Map();
  const add = (time, sentence) => {
    if (time > 0 && time < length && !sentences.has(time)) sentences.set(time, sentence);
  };
  for (const lock of locks) {
    for (const hold of lock.holds) {
      const holder = processes[hold.process]?.name ?? "another process";
      add(hold.from, `${holder} takes ${lock.name}`);
      add(hold.to, `${holder} releases ${lock.name}`);
    }
  }
  for (const process of processes)
    for (const span of process.spans) add(span.from, `${process.name}: ${looks[span.look].name}`);
  for (const position of positions) add(position.from, "a position in the WAL moves");
  sentences.set(0, "the window begins").set(length, "the window ends");
  return [...sentences]
    .map(([from, sentence]) => ({ from, sentence }))
    .sort((a, b) => a.from - b.from);
}

// A row for each process. A running one is a thick bar and a sleeping one a thin bar, so that the
// picture can be read without colour.
function drawTimeline(root, { processes, looks, length }) {
  const WIDTH = 10000;
  const svg = root.querySelector(".timeline svg");
  const outlines = looks.map(() => "");
  const x = (time) => ((WIDTH * time) / Math.max(length, 1)).toFixed(1);

  processes.forEach(({ spans }, row) =>
    spans.forEach((span, i) => {
      const [top, height] = looks[span.look].style.includes("asleep") ? [3.5, 3] : [1, 8];
      const [left, right] = [x(span.from), x(spans[i + 1]?.from ?? length)];
      outlines[span.look] += `M${left} ${10 * row + top}H${right}v${height}H${left}z`;
    }),
  );
  svg.setAttribute("viewBox", `0 0 ${WIDTH} ${10 * processes.length}`);
  svg.setAttribute("height", Math.min(16 * processes.length, 320));
  looks.forEach((look, i) => {
    if (!outlines[i]) return;
    append(svg, "path", look.style).setAttribute("d", outlines[i]);
    const entry = append(root.querySelector(".looks"), "li");
    append(entry, "b", `chip ${look.style}`, look.letter);
    entry.append(look.name);
  });
}

function makeChip(parent, tag) {
  const element = append(parent, "span");
  append(element, "small", "", tag);
  const content = append(element, "b");
  return (style, text, title) => {
    element.className = `chip ${style}`;
    element.title = title;
    content.textContent = text;
  };
}

// Each view returns a function that shows a moment.
function processView(root, { processes, looks }) {
  const chips = processes.map(({ tag }) => makeChip(root.querySelector(".processes"), tag));
  return (time) =>
    processes.forEach(({ name, spans }, i) => {
      const look = looks[itemAt(spans, time).look];
      chips[i](look.style, look.letter, `${name}: ${look.name}`);
    });
}

function lockView(root, { processes, locks, looks, insertionLocks, length }) {
  const chips = locks.map(({ name }, i) =>
    i < insertionLocks
      ? makeChip(root.querySelector(".insertion-locks"), String(i))
      : makeChip(root.querySelector(".other-locks"), name),
  );
  return (time) => {
    const spans = processes.map((process) => itemAt(process.spans, time));
    const sleepers = locks.map(() => 0);
    for (const span of spans) if (span.lock !== NO_LOCK && span.lock < locks.length) sleepers[span.lock]++;

    locks.forEach(({ name, holds }, i) => {
      const hold = itemAt(holds, time);
      const holder = hold && (time < hold.to || hold.to === length) && processes[hold.process];
      const queue = sleepers[i] ? ` +${sleepers[i]}` : "";
      const look = holder && looks[spans[hold.process].look];
      if (holder) chips[i](look.style, holder.tag + queue, `${name}: held by ${holder.name}, ${look.name}`);
      else chips[i]("idle", `\u2013${queue}`, `${name}: free`);
    });
  };
}

function ringView(root, { positions, ring }) {
  const find = (selector) => root.querySelector(selector);
  const turn = (lsn) => (360 * (lsn % ring)) / ring;
  const first = positions[0].flush;
  const range = Math.max(positions.at(-1).insert - first, 1);
  const drawArc = (arc, from, to) => {
    arc.setAttribute("transform", `rotate(${turn(from) - 90})`);
    arc.setAttribute("stroke-dasharray", `${Math.min(1, Math.max(0, to - from) / ring)} 1`);
  };

  find(".ring-size").textContent = spellBytes(ring);
  return (time) => {
    const at = itemAt(positions, time);
    drawArc(find(".unflushed"), at.flush, at.write);
    drawArc(find(".unwritten"), at.write, at.insert);
    find(".ring .fill").textContent = spellBytes(Math.max(0, at.insert - at.write));
    for (const name of ["insert", "write", "flush"]) {
      find(`.hand.${name}`).setAttribute("transform", `rotate(${turn(at[name])})`);
      find(`[data-position=${name}]`).textContent = spellLsn(at[name]);
      find(`.positions i.${name}`).style.width = `${(100 * (at[name] - first)) / range}%`;
    }
  };
}

function setUp(root) {
  const find = (selector) => root.querySelector(selector);
  const recording = readRecording(root);
  const { length } = recording;
  const events = listEvents(recording);
  const views = [processView, lockView, ringView].map((view) => view(root, recording));
  let now = 0;
  let frame = null; // the request for the next one, while playing

  function show(time) {
    now = Math.min(Math.max(time, 0), length);
    views.forEach((view) => view(now));
    find(".clock").textContent = `${spellTime(now, 3)} of ${spellTime(length, 0)} \u00b5s`;
    find(".event").textContent = itemAt(events, now).sentence;
    find(".slider").value = now;
    find(".playhead").style.left = `${(100 * now) / Math.max(length, 1)}%`;
  }

  function pause() {
    cancelAnimationFrame(frame);
    frame = null;
    find(".play").textContent = "Play";
  }

  function play() {
    let before = null;
    const advance = (stamp) => {
      show(now + ((stamp - (before ?? stamp)) * find(".speed").value * length) / PLAYING_TIME_MS);
      before = stamp;
      if (now < length) frame = requestAnimationFrame(advance);
      else pause();
    };
    if (now >= length) show(0);
    find(".play").textContent = "Pause";
    frame = requestAnimationFrame(advance);
  }

  function jump(time) {
    pause();
    show(time);
  }

  const next = () => events[indexAt(events, now) + 1]?.from ?? length;
  const previous = () => itemAt(events, Math.ceil(now) - 1)?.from ?? 0;
  find(".play").onclick = () => (frame === null ? play() : pause());
  find(".step").onclick = () => jump(next());
  find(".back").onclick = () => jump(previous());
  find(".slider").max = length;
  find(".slider").oninput = (event) => jump(Number(event.target.value));
  find(".timeline").onclick = (event) => {
    const box = event.currentTarget.getBoundingClientRect();
    jump(Math.round((length * (event.clientX - box.left)) / box.width));
  };

  drawTimeline(root, recording);
  root.classList.add("ready");
  show(0);
}

document.querySelectorAll(".replay").forEach(setUp);
