import type { Vec3 } from '../../shared/geometry/vector.ts';

/** To a hundredth of a millimetre, unless `decimals` says otherwise. */
export function real(value: number, decimals = 5): string {
  const text = String(Number(value.toFixed(decimals)) || 0);
  if (text.includes('e')) return '0.';
  return text.includes('.') ? text : `${text}.`;
}

export const list = (values: readonly (string | number)[]): string => `(${values.join(',')})`;

export const coordinates = (values: Vec3 | readonly [number, number], decimals?: number): string =>
  list(values.map((value) => real(value, decimals)));

export function text(value: string): string {
  const hex = (run: string) => Buffer.from(run, 'utf16le').swap16().toString('hex').toUpperCase();
  return `'${value.replace(/['\\]/g, '$&$&').replace(/[^ -~]+/g, (run) => `\\X2\\${hex(run)}\\X0\\`)}'`;
}

/** The data section of a STEP file. An entity that is added twice is written once, which keeps the files small. */
export class StepData {
  readonly lines: string[] = [];
  readonly #references = new Map<string, string>();

  /** Returns the entity's reference. */
  add(type: string, ...attributes: readonly (string | number)[]): string {
    return this.addWithin('', type, ...attributes);
  }

  /** The entity is shared only with others of the same `scope`. */
  addWithin(scope: string, type: string, ...attributes: readonly (string | number)[]): string {
    const entity = `${type.toUpperCase()}${list(attributes)}`;
    let reference = this.#references.get(scope + entity);
    if (!reference) {
      reference = `#${this.lines.length + 1}`;
      this.#references.set(scope + entity, reference);
      this.lines.push(`${reference}=${entity};`);
    }
    return reference;
  }
}
