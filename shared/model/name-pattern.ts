import type { Element } from './element.ts';
import { layerNameOf } from './layer-summary.ts';

/** Matches a whole name in any letter case, with `*` and `?` as wildcards. Remembers its answers. */
export function namePattern(pattern: string): (name: string) => boolean {
  const wanted = [...pattern.trim().toLowerCase()];
  const answers = new Map<string, boolean>();
  return (name) => {
    let answer = answers.get(name);
    if (answer === undefined) {
      answer = matches(wanted, [...name.trim().toLowerCase()]);
      answers.set(name, answer);
    }
    return answer;
  };
}

/** Goes back only to the last star, where a regular expression could take exponential time. */
function matches(pattern: readonly string[], name: readonly string[]): boolean {
  let at = 0;
  let star = -1;
  let resume = 0;
  for (let i = 0; i < name.length; ) {
    if (pattern[at] === '*') {
      star = at++;
      resume = i;
    } else if (pattern[at] === '?' || pattern[at] === name[i]) {
      at++;
      i++;
    } else if (star < 0) {
      return false;
    } else {
      at = star + 1;
      i = ++resume;
    }
  }
  return pattern.slice(at).every((letter) => letter === '*');
}

export function layerPattern(pattern: string): (element: Element) => boolean {
  const fits = namePattern(pattern);
  return (element) => fits(layerNameOf(element)) || (element.systems?.some(({ name }) => fits(name)) ?? false);
}
