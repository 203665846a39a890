export function setUpOtherModules(): void {}
