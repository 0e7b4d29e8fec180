format: 2
name: shop
strength: 0.6
protected_terms:
  - green card
banned_phrases:
  - no worries
preferred_terms:
  customers: members
excluded_responses:
  - utter_legal_*
max_length: 300
sms_safe: true
deadline: 2.0
engines:
  - pivot
  - tinystyler
pivot:
  shots: 5
habits:
  spelling: british
  sign_off: ^AB
  signs_off: true
examples:
  - turns:
      - speaker: customer
        text: Is it done?
      - speaker: agent
        text: hey, all sorted
  - turns:
      - speaker: agent
        text: ugh, café's shut
pairs:
  - plain: It is done.
    styled: hey, all sorted
phrasebook:
  - text: hey,
    use: greeting
decisions:
  - original: Hello.
    wording: hey!
    upset_wording: hello
    response: utter_greet
  - original: Terms apply.
    wording:
