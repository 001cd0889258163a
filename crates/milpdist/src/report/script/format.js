// Numbers as text.

const GROUPED = new Intl.NumberFormat("en");

export const whole = (number) => GROUPED.format(number);
export const counted = (number, noun, plural = `${noun}s`) => `${whole(number)} ${number === 1 ? noun : plural}`;
export const short = (number) => `${Number(number.toPrecision(3))}`;

/** A distance, with the digits that the data keeps. Only zero is shown as zero. */
export function distanceText(distance) {
  if (distance === 0) return "0";
  return distance < 1 ? distance.toPrecision(3) : distance.toFixed(3);
}

/** The largest of 1, 2, 5, 10, 20 and so on, at any power of ten, that is at most `limit`. */
export function roundStep(limit) {
  const power = 10 ** Math.floor(Math.log10(limit));
  return ([5, 2].find((factor) => factor * power <= limit) ?? 1) * power;
}
