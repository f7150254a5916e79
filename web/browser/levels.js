// Levels that several specs play.

export const SMALL = ["#######", "#     #", "#@ $ .#", "#     #", "#######"];

/** A solution comes at once, but it is too open for classic search or a proof of the fewest moves. */
export const HALL = [
  "################",
  "#@             #",
  "#  $ $ $ $ $   #",
  "#            ..#",
  "#  $ $ $ $ $ ..#",
  "#            ..#",
  "#            ..#",
  "#            ..#",
  "################",
];
