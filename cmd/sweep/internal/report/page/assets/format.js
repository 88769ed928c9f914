// Numbers for people, rounded as the terminal's tables round them.

const count = new Intl.NumberFormat("en-US").format;

const plural = (n, noun) => `${count(n)} ${noun}${n === 1 ? "" : "s"}`;

// plain drops the noise of floating point.
const plain = (x) => String(Number(x.toPrecision(12)));

// rough keeps four digits of x, or enough to tell it from a number that is so far apart.
function rough(x, apart = Math.abs(x)) {
  const decimals = apart > 0 ? clamp(3 - Math.floor(Math.log10(apart)), 0, 12) : 0;
  return plain(Number(x.toFixed(decimals)));
}

// roundStep returns the least of 1, 2 or 5 times a power of ten that reaches x.
function roundStep(x) {
  const power = 10 ** Math.floor(Math.log10(x));
  return power * [1, 2, 5, 10].find((digit) => digit * power >= x * 0.999);
}

const percent = (x) => `${Number((100 * x).toPrecision(4))}%`;

const clamp = (x, low, high) => Math.min(Math.max(x, low), high);

// fixed rounds an exact half to even, as Go does and toFixed does not, so that a
// figure reads the same here as in the answer.
function fixed(x, decimals) {
  const half = Math.abs(x * 2 ** (decimals + 1)) % 2 === 1;
  return (half ? (2 * Math.round((x * 10 ** decimals) / 2)) / 10 ** decimals : x).toFixed(decimals);
}

const radiusOf = ({ value, low, high }) => Math.max(high - value, value - low);

// formatInterval writes an interval {value, low, high} to the digit in which it is uncertain.
// An estimate has a value alone.
function formatInterval(interval, isRate) {
  const { value, low, high } = interval;
  const factor = isRate ? 100 : 1;
  const radius = interval.radius ?? radiusOf(interval);
  let decimals = isRate ? 1 : Number.isInteger(value) ? 0 : 3;
  if (radius > 0 && isRate) decimals = clamp(Math.ceil(-Math.log10(radius * 200)), 1, 4);
  else if (radius > 0) decimals = clamp(Math.ceil(-Math.log10(radius / 5)), 0, 6);
  const number = (x) => fixed(x * factor, decimals).replace(/^-(?=[0.]*$)/, "");
  const written = number(value) + (isRate ? "%" : "");
  if (interval.estimate) return { value: written, bounds: "", brackets: "", spread: "" };
  const bounds = `${number(low)} to ${number(high)}`;
  // As in words.Scale.Short, ± is not used where it could reach past what the figure can be.
  const fits = isRate ? value - radius >= 0 && value + radius <= 1 : number(value - low) === number(high - value);
  return { value: written, bounds, brackets: ` (${bounds})`, spread: fits ? `±${number(radius)}` : bounds };
}
