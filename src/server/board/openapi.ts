import { z } from 'zod';
import * as replies from './replies.ts';
import { BASE, pathsOf, type Route } from './route.ts';

const PARAMETER = /:(\w+)/g;

/** An OpenAPI 3.1 document, whose schemas are JSON Schema as zod writes it. */
export function describeApi(routes: Route[], version: string): Record<string, unknown> {
  const schemas = {};

  function jsonSchema(schema: z.ZodType): z.core.JSONSchema.JSONSchema {
    // Wrapped, so that a named schema becomes a reference at the top too.
    const written = JSON.stringify(z.toJSONSchema(z.object({ schema }), { io: 'input' }));
    const { $defs, properties } = JSON.parse(written.replaceAll('#/$defs/', '#/components/schemas/'));
    Object.assign(schemas, $defs);
    return properties.schema;
  }
  const json = (schema: z.ZodType) => ({ 'application/json': { schema: jsonSchema(schema) } });

  function operation(route: Route, path: string) {
    const text = { type: 'string' };
    const isForActive = route.inProject && path === route.path;
    const content = route.reply ? json(route.reply) : { 'text/event-stream': { schema: text } };
    const query = (route.query && jsonSchema(route.query).properties) ?? {};
    return {
      operationId: isForActive ? `${route.name}InActiveProject` : route.name,
      summary: route.summary,
      security: route.open ? [{}, { bearer: [] }] : [{ bearer: route.scopes }],
      parameters: [
        ...[...path.matchAll(PARAMETER)].map(([, name]) => ({
          name,
          in: 'path',
          required: true,
          schema: text,
        })),
        ...Object.entries(query).map(([name, schema]) => ({ name, in: 'query', schema })),
        ...Object.entries(route.headers ?? {}).map(([name, description]) => ({
          name,
          in: 'header',
          description,
          schema: text,
        })),
      ],
      requestBody: route.body && { required: !route.body.safeParse({}).success, content: json(route.body) },
      responses: {
        ...(route.headers?.['Idempotency-Key'] && { 200: { description: 'A repeated delivery', content } }),
        [route.status ?? 200]: { description: route.status ? 'Created' : 'Done', content },
        default: { description: 'Refused, with nothing changed', content: json(replies.error) },
      },
    };
  }

  const paths: Record<string, object> = {};
  for (const route of routes)
    for (const path of pathsOf(route)) {
      const template = BASE + path.replace(PARAMETER, '{$1}');
      paths[template] = { ...paths[template], [route.method.toLowerCase()]: operation(route, path) };
    }
  const bearer = {
    type: 'http',
    scheme: 'bearer',
    description: 'The local token from `riff token`, or an API key with the listed scopes or `admin`.',
  };
  return {
    openapi: '3.1.0',
    info: { title: 'Riff board', version },
    paths,
    components: { schemas, securitySchemes: { bearer } },
  };
}
