/** `canvas.tokens.hud`. Packages add buttons to `.col.right` in renderTokenHUD (WFRP4e hooks/token.js). */
export const defineTokenHud = (ApplicationV2) =>
  class TokenHUD extends ApplicationV2 {
    static DEFAULT_OPTIONS = {
      id: "token-hud",
      tag: "form",
      classes: ["placeable-hud"],
      window: { frame: false },
      actions: {
        target() {
          this.object.setTarget(!this.object.isTargeted, { releaseOthers: false });
        },
        visibility() {
          return this.document.update({ hidden: !this.document.hidden });
        },
      },
    };
    object = null;

    get document() {
      return this.object?.document;
    }
    get actor() {
      return this.object?.actor;
    }
    async bind(token) {
      this.object = token;
      await this.render({ force: true });
    }
    async _prepareContext() {
      return this.document.toObject();
    }
    async _renderHTML() {
      const button = (action, icon, label) =>
        `<button type="button" class="control-icon" data-action="${action}" aria-label="${label}">
          <i class="fa-solid ${icon}" aria-hidden="true"></i></button>`;
      return `<div class="col left">${button("target", "fa-bullseye", "Toggle Target State")}</div><div class="col middle"></div>
        <div class="col right">${button("visibility", "fa-eye-slash", "Toggle Visibility State")}</div>`;
    }
  };
