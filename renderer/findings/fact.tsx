import type { ReactNode } from 'react';
import type { Text } from '../../shared/text.ts';
import { useText } from '../language.ts';
import classes from './findings.module.css';

/** A value under its name, inside a `dl`. */
export function Fact({ name, children }: { name: Text; children: ReactNode }) {
  return (
    <div className={classes.fact}>
      <dt>{useText()(name)}</dt>
      <dd>{children}</dd>
    </div>
  );
}
