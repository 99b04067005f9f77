// Copies an origin's IndexedDB databases out and back in, in the form of Playwright's state files.

import type { Databases } from '../generated/types.ts';
import { decode, encode } from './structured.ts';

interface Database {
  name: string;
  version: number;
  stores: Store[];
}

interface Keyed {
  name: string;
  keyPath?: string;
  keyPathArray?: string[];
}

interface Store extends Keyed {
  autoIncrement: boolean;
  indexes: (Keyed & { multiEntry: boolean; unique: boolean })[];
  /** Playwright writes a key or a value that is plain JSON as it is. */
  records: { key?: unknown; keyEncoded?: unknown; value?: unknown; valueEncoded?: unknown }[];
}

export async function readDatabases(): Promise<Databases> {
  const databases: Database[] = [];
  for (const { name = '' } of await indexedDB.databases()) {
    const database = await resultOf(indexedDB.open(name));
    const read = (store: string) => readStore(database.transaction(store).objectStore(store));
    const stores = await Promise.all(Array.from(database.objectStoreNames, read));
    databases.push({ name, version: database.version, stores });
    database.close();
  }
  return databases;
}

async function readStore(store: IDBObjectStore): Promise<Store> {
  const indexes = Array.from(store.indexNames, (name) => store.index(name)).map((index) => ({
    ...keyingOf(index),
    multiEntry: index.multiEntry,
    unique: index.unique,
  }));
  const [keys, values] = await Promise.all([
    resultOf(store.getAllKeys()),
    resultOf(store.getAll()),
  ]);
  const records = values.map((value, index) => ({
    keyEncoded: store.keyPath === null ? encode(keys[index]) : undefined,
    valueEncoded: encode(value),
  }));
  return { ...keyingOf(store), autoIncrement: store.autoIncrement, indexes, records };
}

function keyingOf({ name, keyPath }: IDBObjectStore | IDBIndex): Keyed {
  return Array.isArray(keyPath)
    ? { name, keyPathArray: keyPath }
    : { name, keyPath: keyPath ?? undefined };
}

export async function writeDatabases(databases: Databases): Promise<void> {
  for (const { name, version, stores } of databases as Database[]) {
    const opening = indexedDB.open(name, version);
    // A throw in the handler would be put down to the app.
    const failure = Promise.withResolvers<never>();
    opening.onupgradeneeded = () => {
      try {
        for (const store of stores) writeStore(opening.result, store);
      } catch (error) {
        failure.reject(error);
      }
    };
    (await Promise.race([resultOf(opening), failure.promise])).close();
  }
}

function writeStore(database: IDBDatabase, stored: Store): void {
  const { name, autoIncrement } = stored;
  const store = database.createObjectStore(name, {
    autoIncrement,
    keyPath: stored.keyPathArray ?? stored.keyPath,
  });
  for (const index of stored.indexes) {
    store.createIndex(index.name, index.keyPathArray ?? index.keyPath ?? '', index);
  }
  for (const { key, keyEncoded, value, valueEncoded } of stored.records) {
    store.add(
      value ?? decode(valueEncoded),
      (key ?? decode(keyEncoded)) as IDBValidKey | undefined,
    );
  }
}

function resultOf<Result>(request: IDBRequest<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}
