"""How Agendas, planets and technologies are drawn and picked."""
