// The least that a list of tasks can cost: load SQLite, run one query and print.
const { DatabaseSync } = require('@photostructure/sqlite');

const db = new DatabaseSync(process.argv[2]);
const tasks = db.prepare('SELECT title FROM tasks').all();
process.stdout.write(`${tasks.map(({ title }) => title).join('\n')}\n`);
