// Installs the dependencies if the lock file asks for others than are present, and builds.
import { execSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';

const packagesOf = (path) => (existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')).packages : {});
const installed = packagesOf('node_modules/.package-lock.json');
const isInstalled = Object.entries(packagesOf('package-lock.json')).every(
  ([path, { version, optional }]) => path === '' || optional || installed[path]?.version === version,
);

// `npm ci` ends by building, through the `prepare` script.
if (isInstalled) await import('./build.mjs');
else execSync('npm ci --include=dev --no-audit --no-fund --ignore-scripts=false', { stdio: 'inherit' });
