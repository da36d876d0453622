-- Format 1 of the user's rule database. A pair is stored in the order that its table prints it.

CREATE TABLE rule_set (
  name TEXT PRIMARY KEY COLLATE NOCASE,
  title_en TEXT NOT NULL,
  title_zh TEXT NOT NULL,
  measure TEXT NOT NULL CHECK (measure IN ('shortest', 'plan')),
  is_shipped INTEGER NOT NULL CHECK (is_shipped IN (0, 1))
) STRICT;

-- The rules as shipped, imported or copied. An upgrade replaces those of the shipped sets.
CREATE TABLE rule (
  set_name TEXT NOT NULL COLLATE NOCASE REFERENCES rule_set ON DELETE CASCADE,
  category_a TEXT NOT NULL,
  category_b TEXT NOT NULL,
  horizontal_m REAL CHECK (horizontal_m >= 0),
  horizontal_basis TEXT CHECK ((horizontal_basis IS NULL) = (horizontal_m IS NULL)),
  vertical_m REAL CHECK (vertical_m >= 0),
  vertical_basis TEXT CHECK ((vertical_basis IS NULL) = (vertical_m IS NULL)),
  clause TEXT NOT NULL,
  PRIMARY KEY (set_name, category_a, category_b)
) STRICT;

-- The user's changes, laid over the rules. An upgrade never touches them. Here a pair is in sorted order.
CREATE TABLE edit (
  set_name TEXT NOT NULL COLLATE NOCASE REFERENCES rule_set ON DELETE CASCADE,
  category_a TEXT NOT NULL,
  category_b TEXT NOT NULL,
  direction TEXT NOT NULL CHECK (direction IN ('horizontal', 'vertical')),
  -- Null takes the figure away.
  metres REAL CHECK (metres >= 0),
  is_confirmed INTEGER NOT NULL CHECK (is_confirmed IN (0, 1)),
  -- Null keeps the rule's clause.
  clause TEXT,
  PRIMARY KEY (set_name, category_a, category_b, direction)
) STRICT;

-- One row: a hash of the shipped files that were last copied in.
CREATE TABLE shipped (hash TEXT NOT NULL) STRICT;
