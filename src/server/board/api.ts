// Serves the route table behind a gate. There is no middleware: Hono then calls a route's one handler directly.
import { Hono } from 'hono';
import type { BoardStore } from '../../core/board/store.ts';
import { parseFields } from '../../core/contract/board-input.ts';
import { parseBody, readBody } from './body.ts';
import type { ApiContext, ApiEnv, Caller, Gate } from './gate.ts';
import { errorReply, Refusal } from './refusal.ts';
import { BASE, pathsOf, type Route } from './route.ts';
import { routes } from './routes.ts';

const NUMBERS = ['limit', 'priority_max', 'after'];

/** A blank parameter is an absent one. */
const queryOf = ({ req }: ApiContext) =>
  Object.fromEntries(
    Object.entries(req.query())
      .filter(([, value]) => value !== '')
      .map(([name, value]) => [name, NUMBERS.includes(name) && /^\d+$/.test(value) ? Number(value) : value]),
  );

function requireScopes({ scopes }: Caller, route: Route): void {
  const missing = !scopes.includes('admin') && route.scopes.find((scope) => !scopes.includes(scope));
  if (missing) throw new Refusal('FORBIDDEN', `The key lacks the scope ${missing}.`);
}

export const newApp = () => new Hono<ApiEnv>({ strict: false });

export function serveApi(store: BoardStore, gate: Gate, app = newApp()): Hono<ApiEnv> {
  async function bodyOf({ env: { incoming } }: ApiContext, caller: Caller): Promise<unknown> {
    const bytes = caller.signed?.body ?? (await readBody(incoming, gate.maxBodyBytes));
    const lapse = caller.lapse();
    if (lapse) throw lapse;
    return parseBody(incoming, bytes);
  }

  async function handle(route: Route, context: ApiContext): Promise<Response> {
    const caller = await gate.admit(context, route);
    requireScopes(caller, route);
    const query = route.query && parseFields(route.query, queryOf(context));
    const body = route.body && parseFields(route.body, await bodyOf(context, caller));
    if (route.status) context.status(route.status);
    const reply = await route.answer({ store, context, caller, actor: caller.actor, body, query });
    return route.reply ? context.json(reply) : (reply as Response);
  }

  for (const route of routes)
    for (const path of pathsOf(route)) app.on(route.method, BASE + path, (context) => handle(route, context));

  return app.onError(errorReply).notFound(async (context) => {
    const { method, path } = context.req;
    try {
      await gate.admit(context, { open: true });
    } catch (error) {
      return errorReply(error as Error, context);
    }
    const message = `There is no route ${method} ${path}. ${BASE}/openapi.json lists them.`;
    return errorReply(new Refusal('NOT_FOUND', message), context);
  });
}
