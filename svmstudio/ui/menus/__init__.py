"""The commands of the Edit, Tools, Model, Run, View and Help menus."""
