export function setUpSelfCheck(): void {}
