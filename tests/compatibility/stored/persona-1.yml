format: 1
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
decisions:
  - original: Hello.
    wording: hey!
    response: utter_greet
  - original: Terms apply.
    wording:
