import { Option } from 'commander';

export const sameAsFlag = (): Option =>
  new Option(
    '--same-as <game>',
    'search for a run in which this older version of the game plays differently',
  ).conflicts(['require', 'corpus', 'lcov', 'jobs', 'queue']);
