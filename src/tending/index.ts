export function setUpTending(): void {}
