// What `./dev package` generates from `npm/src`.

export default function init(source: { module_or_path: Uint8Array }): Promise<unknown>;
export function loadPatterns(file: Uint8Array): void;
export class Call {
  constructor(name: string, text: string, options: string);
  step(seconds: number): boolean;
  answer(seconds: number): string;
  free(): void;
}
