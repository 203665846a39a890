/** The id of the temporary actor, scene and combat, by which what a reload left behind is found again. */
export const STAGE_ID = "TellingBlowCheck";
