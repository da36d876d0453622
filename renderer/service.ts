import type { Refusal, ServiceEvent } from '../shared/api/service.ts';

export class ServiceError extends Error {
  constructor(readonly refusal: Refusal) {
    super(refusal.reason.en);
  }
}

const UNREACHABLE: Refusal = {
  reason: {
    en: 'PipeClear is no longer running. Start it again, and open the address that it prints.',
    zh: 'PipeClear 已停止运行。请重新启动，并打开它输出的地址。',
  },
};

/** The address is relative, because in a browser the page lies under its token. */
export async function request(route: string, body: unknown = null): Promise<Response> {
  const response = await fetch(`api/${route}`, {
    method: 'POST',
    body: body instanceof Blob ? body : JSON.stringify(body),
  }).catch(() => null);
  if (response?.ok) return response;
  throw new ServiceError((await response?.json().catch(() => null)) ?? UNREACHABLE);
}

export const post = async <Answer>(route: string, body?: unknown): Promise<Answer> =>
  (await request(route, body)).json();

export const postForBytes = async (route: string, body?: unknown): Promise<ArrayBuffer> =>
  (await request(route, body)).arrayBuffer();

const listeners = new Set<(event: ServiceEvent) => void>();

/** Returns the function that stops listening. */
export function onServiceEvent(listener: (event: ServiceEvent) => void): () => void {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

/** Passes on the service's events for as long as it runs. */
export async function followEvents(): Promise<void> {
  const reader = (await request('events')).body?.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = '';
  for (let read = await reader?.read(); read?.value; read = await reader?.read()) {
    const lines = (unfinished + read.value).split('\n');
    unfinished = lines.pop() ?? '';
    for (const line of lines.filter(Boolean)) for (const listener of listeners) listener(JSON.parse(line));
  }
}
