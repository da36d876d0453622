// The representation items that hold no other item.

import { transformPoint } from '../../../../shared/geometry/affine.ts';
import type { Bounds, Shape, Triangles } from '../../../../shared/geometry/shape.ts';
import type { Text } from '../../../../shared/text.ts';
import { brokenRecord, notRead } from '../unreadable.ts';
import { flatFace, splineSheet } from './advanced-faces.ts';
import { csgPrimitive } from './csg-primitives.ts';
import { curvePoints } from './curves.ts';
import { FaceSets, hasGap, readFaces } from './faceted.ts';
import { shapesOfTriangles, tellOfRounding } from './mesh-shape.ts';
import { sectionedSolid, sweptArea, sweptDisk, type Use } from './path-solids.ts';
import { axisPlacement, type Geometry } from './primitives.ts';
import { loopOf } from './profiles.ts';
import { extrusion, revolution } from './swept-solids.ts';

/** Some items' shapes, in the coordinates of their product or map. */
export interface ItemShapes {
  readonly shapes: readonly Shape[];
  /** Why some of it is missing. */
  readonly fault?: Text;
  /** Where the missing part lies, if that is known. */
  readonly faultRange?: Bounds;
  /** Something that should have been cut away is still there. */
  readonly isUncut?: boolean;
  /** A solid that the file calls closed is not. That is no fault beside other items: exporters write one solid as several. */
  readonly isOpen?: boolean;
}

export class Solids {
  private readonly faceSets: FaceSets;

  constructor(private readonly geometry: Geometry) {
    this.faceSets = new FaceSets(geometry);
  }

  read(id: number, type: string, use: Use): ItemShapes {
    const { geometry } = this;
    const { file } = geometry;
    const isPipe = use === 'pipe';
    const fitted = (triangles: Triangles, isClosed = false): ItemShapes => {
      if (triangles.indices.length === 0) throw brokenRecord(id);
      const shapes = shapesOfTriangles(triangles, isPipe);
      if (shapes[0].type === 'mesh') return isClosed && hasGap(triangles) ? { shapes, isOpen: true } : { shapes };
      tellOfRounding(geometry, id, triangles, shapes);
      return { shapes };
    };
    const faces = (ids: readonly number[], isClosed: boolean): ItemShapes => {
      const { triangles, fault, faultRange } = readFaces(geometry, ids);
      if (!fault) return fitted(triangles, isClosed);
      return { shapes: triangles.indices.length > 0 ? shapesOfTriangles(triangles, false) : [], fault, faultRange };
    };
    const shells = (ids: readonly number[], isClosed = false) => {
      const all: number[] = [];
      for (const shell of ids) {
        if (!file.type(shell)) throw brokenRecord(shell);
        for (const face of file.refs(shell, 0)) all.push(face);
      }
      return faces(all, isClosed);
    };

    switch (type) {
      case 'IFCEXTRUDEDAREASOLID':
      case 'IFCEXTRUDEDAREASOLIDTAPERED':
      case 'IFCSURFACEOFLINEAREXTRUSION':
        return { shapes: extrusion(geometry, id, isPipe) };
      case 'IFCREVOLVEDAREASOLID':
      case 'IFCREVOLVEDAREASOLIDTAPERED':
      case 'IFCSURFACEOFREVOLUTION':
        return { shapes: revolution(geometry, id, isPipe) };
      case 'IFCSWEPTDISKSOLID':
      case 'IFCSWEPTDISKSOLIDPOLYGONAL':
        return { shapes: sweptDisk(geometry, id, use) };
      case 'IFCSURFACECURVESWEPTAREASOLID':
      case 'IFCFIXEDREFERENCESWEPTAREASOLID':
      case 'IFCDIRECTRIXDERIVEDREFERENCESWEPTAREASOLID':
        return { shapes: sweptArea(geometry, id, use) };
      case 'IFCSECTIONEDSOLIDHORIZONTAL':
      case 'IFCSECTIONEDSURFACE':
        return { shapes: sectionedSolid(geometry, id, use) };
      case 'IFCBLOCK':
      case 'IFCRIGHTCIRCULARCYLINDER':
      case 'IFCRIGHTCIRCULARCONE':
      case 'IFCSPHERE':
      case 'IFCRECTANGULARPYRAMID':
        return { shapes: csgPrimitive(geometry, id) };
      case 'IFCFACETEDBREP':
      case 'IFCFACETEDBREPWITHVOIDS':
      case 'IFCADVANCEDBREP':
      case 'IFCADVANCEDBREPWITHVOIDS':
        return shells([file.ref(id, 0), ...file.refs(id, 1)], true);
      case 'IFCSHELLBASEDSURFACEMODEL':
      case 'IFCFACEBASEDSURFACEMODEL':
        return shells(file.refs(id, 0));
      case 'IFCCLOSEDSHELL':
      case 'IFCOPENSHELL':
      case 'IFCCONNECTEDFACESET':
        return shells([id], type === 'IFCCLOSEDSHELL');
      case 'IFCFACE':
      case 'IFCFACESURFACE':
      case 'IFCADVANCEDFACE':
        return faces([id], false);
      case 'IFCTRIANGULATEDFACESET':
      case 'IFCTRIANGULATEDIRREGULARNETWORK':
      case 'IFCPOLYGONALFACESET':
        return fitted(this.faceSets.triangles(id), file.word(id, type === 'IFCPOLYGONALFACESET' ? 1 : 2) === 'T');
      case 'IFCBSPLINESURFACEWITHKNOTS':
      case 'IFCRATIONALBSPLINESURFACEWITHKNOTS':
        return fitted(splineSheet(geometry, id));
      case 'IFCCURVEBOUNDEDPLANE': {
        const plane = axisPlacement(geometry, file.ref(file.ref(id, 0), 0));
        const loops = [file.ref(id, 1), ...file.refs(id, 2)].map((curve) => loopOf(curvePoints(geometry, curve)));
        return fitted(flatFace(loops.map((loop) => loop.map((at) => transformPoint(plane, at)))));
      }
      default:
        throw notRead(file, id);
    }
  }
}
