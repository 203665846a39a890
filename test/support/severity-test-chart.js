/** The figures of the rules' worked examples, with penalties in d100 terms, as a GM's file would give them. */
const EXAMPLES = {
  slashing: [
    {
      column: "C",
      roll: 78,
      location: "chest",
      hits: 12,
      bleed: 2,
      wound: -20,
      woundtype: "bone",
      fatigue: -10,
      staggered: "yes",
      knockback: 5,
    },
  ],
  radiant: [
    { column: "A", roll: 61, location: "arm", hits: 14, stun: "1x-50" },
    {
      column: "B",
      roll: 78,
      location: "chest",
      hits: 34,
      stun: "1x-50",
      prone: "yes",
      staggered: "yes",
      breakage: "yes",
    },
  ],
  cold: [
    {
      column: "D",
      roll: 94,
      location: "leg",
      hits: 3,
      wound: -40,
      woundtype: "frostbite",
      stun: "3x-50, 6x-25",
      death: 9,
    },
  ],
  subdual: [{ column: "C", roll: 20, location: "head", hits: 4, stun: "1x-25", silenced: 2 }],
  grapple: [
    {
      column: "B",
      roll: 66,
      location: "abdomen",
      hits: 10,
      grapple: -100,
      stun: "1x-75",
      staggered: "yes",
      knockback: 5,
    },
  ],
};

function columnRows(column, examples) {
  const example = examples.find((each) => each.column === column);
  if (!example) return [{ column, range: "1-100" }];
  const { roll, ...figures } = example;
  return [
    { column, range: `1-${roll - 1}` },
    { ...figures, range: roll },
    { column, range: `${roll + 1}-100` },
  ];
}

/** By chart id, the rows of a JSON chart file. Every roll but an example's does nothing. */
export const TEST_CHART_ROWS = Object.fromEntries(
  Object.entries(EXAMPLES).map(([chart, examples]) => [
    chart,
    [..."ABCDE"].flatMap((column) => columnRows(column, examples)),
  ]),
);

export const asRecords = (rows) =>
  rows.map((row, index) => ({
    line: index + 1,
    cells: Object.fromEntries(Object.entries(row).map(([header, value]) => [header, String(value)])),
  }));

/** By chart id, the records that `chartFromRecords` takes. */
export const TEST_CHARTS = Object.fromEntries(
  Object.entries(TEST_CHART_ROWS).map(([chart, rows]) => [chart, asRecords(rows)]),
);
