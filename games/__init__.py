from games.moved import keep_old_imports

keep_old_imports()
