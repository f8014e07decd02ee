"""New game, and the same choices as Settings during one."""
