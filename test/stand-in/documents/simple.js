import { USER_ROLES } from "../constants.js";
import { isGM } from "../permissions.js";

class UserTargets extends Set {
  get ids() {
    return [...this].map(({ id }) => id);
  }
}

export function defineSimpleDocuments(client, Document) {
  const { globals } = client;
  const { game } = globals;

  class User extends Document {
    static documentName = "User";
    active = false;
    targets = new UserTargets();

    get isGM() {
      return isGM(this);
    }
    get isSelf() {
      return this.id === client.userId;
    }
    get isActiveGM() {
      return this === game.users.activeGM;
    }
    get character() {
      return game.actors.get(this._source.character) ?? null;
    }
    hasRole(role) {
      return this.role >= (USER_ROLES[role] ?? role);
    }
    can(permission) {
      return this.permissions[permission] ?? this.isGM;
    }
    getUserLevel(user) {
      return user.id === this.id ? 3 : 0;
    }
  }

  class Folder extends Document {
    static documentName = "Folder";
  }

  class JournalEntry extends Document {
    static documentName = "JournalEntry";
  }

  class JournalEntryPage extends Document {
    static documentName = "JournalEntryPage";
  }

  class Macro extends Document {
    static documentName = "Macro";

    async execute(scope = {}) {
      const speaker = globals.ChatMessage.getSpeaker(scope);
      if (this.type === "chat") return globals.ChatMessage.create({ speaker, content: this.command });
      const token = globals.canvas.tokens.get(speaker.token) ?? null;
      const actor = globals.ChatMessage.getSpeakerActor(speaker);
      return client.evaluate(`{${this.command}\n}`, {
        speaker,
        actor,
        token,
        character: game.user.character,
        scope,
        ...scope,
      });
    }
  }

  return { User, Folder, JournalEntry, JournalEntryPage, Macro };
}
