// What `./dev package` generates from `npm/src`.

export default function init(source: { module_or_path: Uint8Array }): Promise<unknown>;
export function loadPatterns(file: Uint8Array): void;
export function parse(text: string, options: string): string;
export class Call {
  constructor(name: string, text: string, options: string);
  step(seconds: number): boolean;
  progress(seconds: number): string | undefined;
  /** It frees the call. */
  finish(seconds: number): string;
  free(): void;
}
