await game.modules.get("telling-blow").api.open("tracker");
