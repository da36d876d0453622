// What nearly every command needs. The build puts it in the program's own file: V8 takes the constants and functions of
// one file as fixed, and one file loads far sooner than the ninety that it would otherwise be split into.
import '../readers/ifc/read-ifc.ts';
import './check/run-check.ts';

export { run } from './program.ts';
