// Confinement makes Claude ignore the user's settings. This carries over the part that their login needs.
import { join } from 'node:path';
import { z } from 'zod';
import { messageOf } from '../../contract/errors.ts';
import { readText } from '../../system/files.ts';
import { userHome } from '../../system/home.ts';
import { parseJson } from '../../system/json.ts';

/** Commands that print or renew credentials. */
const helpers = [
  'apiKeyHelper',
  'customHeadersHelper',
  'proxyAuthHelper',
  'awsAuthRefresh',
  'awsCredentialExport',
  'gcpAuthRefresh',
];
const choices = [
  'forceLoginMethod',
  'forceLoginOrgUUID',
  'forceLoginGatewayUrl',
  'model',
  'modelOverrides',
  'modelSettings',
  'effortLevel',
  'alwaysThinkingEnabled',
  // Without it, Claude would sweep away old sessions that the user chose to keep.
  'cleanupPeriodDays',
];

/** Claude's own variables can add plugins or tie it to a parent session, so only these kinds pass. */
const harmlessClaudeVariable =
  /^CLAUDE_(CONFIG_DIR|CODE_(USE_|SKIP_.*AUTH|DISABLE_|OAUTH_|CLIENT_|API_KEY_|PROXY_|CERT_|MAX_|EXTRA_BODY|EFFORT_|GIT_BASH_|TMPDIR|ENABLE_TELEMETRY))/;

const settingsSchema = z.looseObject({
  env: z.record(z.string(), z.coerce.string()).optional(),
  permissions: z.object({ deny: z.array(z.string()).optional() }).optional(),
});

export interface CarriedOver {
  env: NodeJS.ProcessEnv;
  settings: Record<string, unknown>;
}

export async function carryOver(env: NodeJS.ProcessEnv): Promise<CarriedOver> {
  const user = await readSettings(
    join(env.CLAUDE_CONFIG_DIR || join(userHome(env), '.claude'), 'settings.json'),
  );
  const settings: Record<string, unknown> = {};
  for (const key of choices) if (key in user) settings[key] = user[key];
  for (const key of helpers) {
    const command = user[key];
    if (!command || typeof command !== 'string') continue;
    // Run in the agent's folder, a helper could load a script that the agent wrote there.
    settings[key] = process.platform === 'win32' ? `cd /d "%USERPROFILE%" && ${command}` : `cd; ${command}`;
  }
  if (user.permissions?.deny?.length) settings.permissions = user.permissions;

  const variables = Object.entries({ ...env, ...user.env }).filter(
    ([name]) => !name.startsWith('CLAUDE') || harmlessClaudeVariable.test(name),
  );
  // Its memory folder is writable whatever the permission rules say.
  return { settings, env: { ...Object.fromEntries(variables), CLAUDE_CODE_DISABLE_AUTO_MEMORY: '1' } };
}

/** A broken file is an error: going on without it could send the user's code to the wrong provider. */
async function readSettings(path: string): Promise<z.infer<typeof settingsSchema>> {
  const text = (await readText(path))?.trim() || '{}';
  try {
    return parseJson(text, settingsSchema);
  } catch (error) {
    // A syntax error quotes the file, which may hold a key.
    const cause = messageOf(error).replace(/^(not valid JSON).*/s, '$1');
    throw new Error(`Claude's settings in ${path} could not be read: ${cause}.`);
  }
}
