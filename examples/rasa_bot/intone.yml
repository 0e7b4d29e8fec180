persona: concierge
domain: [domain.yml]
# The "Talk like a pirate" button sets the `persona` slot. A customer can choose only among these.
selectable: [concierge, captain]
# Nothing is warmed here, so even a slow machine gets time. In production, keep the default and run `intone warm`.
deadline: 20
