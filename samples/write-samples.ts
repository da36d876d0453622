import { packagePath } from '../main/paths.ts';
import { writeIfcDepot } from './ifc/write-depot.ts';
import { depotItems } from './layout/depot.ts';

const items = depotItems();
writeIfcDepot(packagePath('samples', 'depot'), items);
