// The least that a durable server can do: one SQLite insert for each request, synced before the reply.
import { createServer } from 'node:http';
import { join } from 'node:path';
import { DatabaseSync } from '@photostructure/sqlite';

const db = new DatabaseSync(join(process.env.RIFF_HOME, 'bare.db'));
db.exec(
  'PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE rows (id INTEGER PRIMARY KEY, body TEXT)',
);
const insert = db.prepare('INSERT INTO rows (body) VALUES (?)');

const server = createServer((request, response) => {
  const chunks = [];
  request.on('data', (chunk) => chunks.push(chunk));
  request.on('end', () => {
    const { lastInsertRowid } = insert.run(Buffer.concat(chunks).toString());
    response.setHeader('content-type', 'application/json').end(JSON.stringify({ id: lastInsertRowid }));
  });
});
server.on('close', () => db.close());
server.listen(0, '127.0.0.1', () => console.log(`http://127.0.0.1:${server.address().port}`));
