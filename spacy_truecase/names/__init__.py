"""Case a field that is a name or a postal address: `style="name"`."""
