export function setUpHouseRules(): void {}
