# Wordings that say the same thing. They were mined from the training corpus, and vetted in context by a model.
# Each is written in full and with "I": it also matches contractions and "we".
#
#   any       Replaces the others, and may be replaced.
#   from      May only be replaced. These are regular expressions, and (?P<x>…) fills {x} in a wording.
#   into      Only replaces.
#   own       Only replaces, and only for a persona whose examples have its words.
#   shown     A regular expression that the persona's examples must match, where words alone prove nothing.
#   unless    One that they must not match.
#   before    What must stand before, in the same sentence. ^ is its start, after any opener such as "Okay,".
#   after     What must follow. $ is the sentence's end, before its final mark.
#             In both, _ is a space.
#   when      The sentence's traits, from `sentences.py`. A minus forbids one.
#   ends      The sentence's new final mark.
#   dialect   It is a spelling, which is used throughout a reply or not at all, and never on a voice channel
#             or to an upset customer.
#
# <name> stands for one of the `terms`.

terms:
  clause: (?:^|, |, and |, so |, but |, then | -- | [—–] )
  determiner: (?:the|your|a|an|my|our|this|that|these|those|some|any|another)
  amount: ⟦(?:number|plural|singular|money)\d⟧
  when: ⟦(?:date|time)\d⟧
  noun: (?:(?!(?:is|are|was|and|or|if|so|that|which|you|I|we|to|for|of|in|on|at|with|from|about|when)\b)[\w'⟦⟧-]+ ?){1,3}(?<! )
  detail: "(?:(?:full|first|last|new|current|home|delivery|billing|shipping|postal|contact|preferred) )?\
    (?:(?!favou?rite)[a-z⟦⟧0-9]+ )?\
    (?:name|surname|number|address|postcode|zip code|email|e-mail|reference|date of birth|username|location)"
  thing: "(?:order|parcel|package|delivery|items?|card|refund|replacement|driver|taxi|ride|food|letter|engineer|\
    technician|shipment|goods|courier|tickets?|kit|box)"
  saved: "(?:booked|confirmed|updated|changed|added|saved|scheduled|rescheduled|reserved|placed|submitted|created|\
    activated|renewed|reset|cancell?ed|removed|deleted|approved|registered|recorded|sent|issued|processed|applied|set up)"
  # Steps of a task. Any other command may be advice or a figure of speech, which "please" would make a request.
  step: "(?:activate|add|allow|apply|attach|bring|call|cancel|change|check|choose|clear|click|close|collect|complete|\
    confirm|connect|contact|create|delete|describe|dial|disable|download|edit|email|enable|ensure|enter|fill|follow|\
    include|insert|install|log|open|pay|pick|place|plug|press|print|provide|quote|register|remove|renew|repeat|\
    rephrase|replace|reply|report|request|reset|restart|return|review|scan|select|send|share|sign|specify|state|submit|\
    swipe|switch|tap|tell|text|try|type|unplug|update|upload|use|verify|wait|arrive|run(?= ⟦)|visit(?= (?:your|our|⟦link))|\
    (?:go|head)(?= to (?:⟦(?:term|link)|(?:the|your|our) )))"
  # Signs, in a persona's examples, of leaving out small words, contracting after a noun, and labelling a value.
  terse: '(?m)(?:^|[.:] )(?!(?:i|we|you|it|that|all|so|well|just|get)\b)\w+(?: (?!is\b|was\b|has\b|been\b|be\b|are\b|get\b)\w+)? (?:\w+ed|sent)\.'
  contracts: '\b(?:your|the) \w+''s (?:been|all|on|in|ready|now|not|due|booked|confirmed|\w+ed|\w+ing)\b'
  contractible: (?:order|booking|account|card|payment|refund|table|ticket|plan|room|appointment|parcel|delivery|item|bill|password)
  labels: '(?m)(?:^|\. )(?!note|fyi|heads|quick|next|here)\w+(?: \w+)?:\s\W?\d'

# Wordings of `any` and `into`, here or in `phrases.yml`, that some personas use only if their examples have them.
registers:
  # For one that never contracts
  casual: >-
    okay | got it | sure | hi | hi there | hmm | thanks | great | perfect | all set | all done | no problem |
    no worries | just so you know | a bit | lots of | can I get | I am so sorry | great job |
    have a great day | how about | maybe | anything else I can help with | anything else I can do for you |
    anything else I can help you with | that is okay | is that okay | are you okay with
  # For one that writes in lower case
  formal: >-
    many thanks | certainly | understood | please note that | please be aware that | may I have | shall I |
    how may I help you | how may I assist you | how can I assist you | I can assist you with | I am unable to |
    I was unable to | provided that | proceed | purchase | locate | remains | assistance | a further | typically |
    further information | it appears that | notify you | excellent | pleased | ensure | intend to |
    a warm welcome to

swaps:
  # Greetings and goodbyes
  - any: hello | hi
    own: >-
      hiya | heya | heyy | howdy | ahoy | ahoy there | good day | greetings | g'day | kia ora | aloha | howzit | hey |
      hey there | hi there | hello there
    before: ^
    after: $| ?[,!]
    when: -upset
    from: hey | hey there | hi there | hello there
  - any: >-
      how can I help you | how can I help | what can I help you with | what can I do for you | how may I help you |
      how can I assist you | how may I assist you | what can I help with
    own: >-
      how may I be of assistance | how may I be of service | how might I assist you |
      what can I give you a hand with | how may I assist | what do you need help with | how might I help
    before: <clause>
    after: '(?: today)?(?:, ⟦\w+⟧)?$'
    when: question
  - any: >-
      is there anything else I can help you with | is there anything else I can help with |
      can I help you with anything else | can I help with anything else | anything else I can help with |
      do you need anything else | is there anything else I can do for you | anything else I can do for you |
      do you need help with anything else | is there anything else you need |
      is there anything else I can assist you with | anything else I can help you with
    from: >-
      anything else | will there be anything else | is there anything else | can I do anything else for you |
      can I assist you with anything else | is there anything else that I can (?:do for you|help you with) |
      (?:do|will) you (?:need|require) (?:any )?(?:more|further) (?:help|assistance) |
      what else can I (?:do for you|help (?:you )?with) | anything else you need | anything else I can do |
      need anything else
    own: >-
      need anything else | may I assist you with anything further |
      is there anything further with which I may assist | do you require any further assistance |
      need a hand with anything else | may I be of any further assistance | may I help with anything else
    before: <clause>
    after: '(?: today)?(?:, ⟦\w+⟧)?$'
    when: question
  - any: goodbye
    from: good bye | bye bye | bye-bye | bye
    own: >-
      cheerio | farewell | bye now | see ya | so long | ta-ra | catch you later | toodles | fair winds | bye |
      bye for now
    before: ^
    after: $
  - any: have a good day | have a nice day | have a great day | enjoy your day | have a wonderful day
    own: >-
      have a lovely day | have a good one | have an awesome day | I wish you a pleasant day | have a grand day |
      have a fantastic day | have a brilliant day | have a splendid day | have an amazing day
    before: ^| and_
    after: $
  - any: you are welcome | you are very welcome | my pleasure | happy to help | glad to help
    own: >-
      you are most welcome | it was my pleasure | anytime | any time | no worries | no bother | not at all |
      you are so welcome | don't mention it
    before: ^
    after: $
  - any: nice to meet you | good to meet you | great to meet you | pleased to meet you
    own: lovely to meet you | a pleasure to meet you | delighted to meet you
    before: <clause>
  - any: I am here to help | I am on hand to help | I am here to assist
    after: (?:_you)?(?:$|,|_with_)
  - any: hello | hi
    from: hey
    own: hey | hiya | heya | howdy | ahoy | g'day
    before: ^
    after: _⟦(?:slot|name)
    when: -upset
  - from: welcome to
    into: a warm welcome to
    own: a very warm welcome to | a big welcome to
    shown: \b(?:warm\w*|delighted|pleasure|lovely)\b
    before: <clause>
    after: _(?:⟦|the|our)
    when: -asks calm
  - any: take care | take good care
    own: do take care
    before: ^|_and_
    after: $|_of yourself$
  - any: that is good news | that is good to hear | glad to hear that
    from: good to hear | glad to hear it | that is good
    own: that is great to hear | that is lovely to hear | that is wonderful to hear | love to hear it
    before: ^
    after: $
    when: -asks
  - from: my name is
    into: I am
    before: <clause>
    after: _⟦(?:name|slot)\d⟧(?:$|,|_and_)

  - any: glad I could help | glad to have helped | happy I could help
    from: '(?:glad|happy) to (?:be of (?:help|service|assistance)|have helped(?: you)?)'
    own: glad to be of service | pleased to be of assistance
    before: ^|^(?:I am|I'm|we are|we're)_
    after: $|,
  - any: see you later | bye for now
    from: see you around | talk to you later | see you next time | until next time
    own: catch you later | see ya | cheerio | farewell for now
    before: ^
    after: $
  - from: enjoy
    into: I hope you enjoy
    own: do enjoy | hope you enjoy
    before: ^
    after: _(?:your|the) (?:meal|stay|trip|flight|ride|visit|evening|weekend|show|movie|film|drink|coffee|holiday)$
    when: -asks
  - any: nice talking to you | good talking to you | nice chatting with you
    from: (?:nice|great) (?:talking|speaking) (?:to|with) you
    own: lovely talking to you | lovely chatting with you
    before: ^|was_
    after: $|,
  - any: how are you today | how are you doing today
    before: ^
    after: $|,
  - any: how are you | how are you doing
    own: how is it going | how are things
    before: ^
    after: $|,
    when: question
  - from: I am here if you need
    into: I am on hand if you need | I am right here if you need
    before: <clause>

  # Thanks and apologies
  - any: thank you | many thanks
    from: thanks a lot | thanks | thanks so much | thank you very much | thank you so much
    own: >-
      cheers | thanks a ton | thanks a million | thanks a bunch | ta | thx | thanks ever so much | much obliged |
      thanks heaps | thanks | thanks so much | thank you very much | thank you so much
    before: <clause>
    after: $|,_| for_(?!asking)
    when: -upset
  - from: thanks
    any: thank you
    before: <clause>
    after: $|,_| for_(?!asking)
  - any: letting me know | telling me
    before: _for_
    after: $| about
  - any: contacting me | getting in touch | reaching out
    before: _for_
    after: $| today
  - any: your patience | bearing with me
    before: (?:thanks|thank you) for_
    after: $
  - from: sorry | I am very sorry
    any: I am sorry | I am really sorry | I am so sorry
    own: so sorry | really sorry | I am very sorry | I am truly sorry | I am ever so sorry | I am terribly sorry
    before: ^
    after: _(?:to hear|about|that)_
  - any: inconvenience | trouble
    own: bother | hassle
    before: (?:for|about) (?:the|any)_
    after: $
  - any: glad | happy | pleased
    own: delighted | so glad | so happy | thrilled | stoked | chuffed
    before: ^|^(?:I am|I'm|we are|we're)_
    after: _(?:to (?:hear|help|know)|that |you |it |I |we )
    when: calm
  - any: sorry for | sorry about
    after: _the (?:wait|delay|confusion|trouble|inconvenience|mix-up)$
  - from: I am sorry | I apologi[sz]e | (?:my )?apologies
    own: sorry
    before: ^
    after: (?!.*\band\b)(?:_for (?:the|any|that|this) (?!loss)|_about_)
    when: -upset
  - any: I am sorry
    from: sorry | I apologi[sz]e | (?:my )?apologies
    own: >-
      I apologize | I apologise | I do apologise | I do apologize | so sorry | I am so sorry | really sorry |
      I am really sorry | I am very sorry | please accept my apologies | I sincerely apologize |
      my sincere apologies | I am terribly sorry | apologies | my apologies | awfully sorry
    before: ^
    after: _for (?:the|any|that|this) (?!loss|.*\band\b)
  - any: I am sorry
    from: I apologi[sz]e | (?:my )?apologies
    own: I apologize | I apologise | I do apologise | I do apologize | apologies | my apologies
    before: ^
    after: $
    when: -asks -command
  - from: sorry
    into: I am sorry
    own: apologies | my apologies
    before: ^
    after: $
    when: assertion

  # Answers and acknowledgements
  - from: yes | yep | yeah | yup
    any: 'yes'
    own: yep | yeah | yup | aye | yes indeed
    before: ^
    after: $|,
    when: statement calm
  - from: yes | yep | yeah | yup
    own: absolutely | certainly | of course | sure thing | you bet | for sure
    before: ^
    after: $
    when: assertion obliging light -negated
  - from: nope | nah
    any: 'no'
    own: nope | nah | nay
    before: ^
    after: $|,
    when: statement -upset
  - any: okay | all right | alright
    from: ok
    own: ok | very well | righto | right | alrighty | right then | okey-dokey | right you are | all righty
    before: ^
    after: $|,
    when: statement -upset -social
  - any: great | perfect | excellent | wonderful
    from: awesome | cool | fantastic | nice | good | super | amazing | brilliant | sweet
    own: >-
      lovely | awesome | cool | brilliant | splendid | very good | grand | sweet | fantastic | nice | fab | smashing |
      marvellous | mighty fine | good stuff | super | ace | capital | rad
    before: ^
    after: $|, (?:I|we|let|thank|so|now|then|what|you|your|here|please)
    when: -asks
  - any: great | good | wonderful
    from: awesome | nice
    own: lovely | awesome | brilliant | splendid | fantastic | grand
    before: ^(?:that is |that's )?
    after: _to hear
  - any: great | wonderful | excellent
    from: awesome | amazing | fantastic
    own: lovely | awesome | brilliant | splendid | fantastic | grand | amazing
    before: ^(?:that is|that's|that sounds|sounds)_
    after: $
    when: -asks
  - any: well done | good job | great job | nice work | great work | good work
    own: nicely done | very well done | way to go | bravo
    before: ^
    after: $|,
  - any: congratulations
    from: congrats
    own: congrats | many congratulations
    before: ^
  - any: sure | of course | certainly
    from: sure thing
    own: sure thing | absolutely | you bet | for sure | by all means
    before: ^
    after: $|,
    when: -asks
  - any: no problem | not a problem | no worries | that is no problem
    own: >-
      no bother | no trouble | no trouble at all | no dramas | no sweat | all good | that is quite all right | np |
      no probs
    before: ^
    after: $|,
  - any: got it | understood
    from: noted | gotcha
    own: gotcha | noted | duly noted | copy that | roger that | very good
    before: ^
    after: $|,
    when: -asks
  - any: do not worry | no need to worry
    own: not to worry | fear not | please do not worry | don't you worry | never fear
    before: ^
    after: $|,
  - any: that is okay | that is all right
    from: that is ok | that is alright | that is fine
    own: >-
      that is perfectly okay | that is quite all right | that is totally fine | that is just fine |
      that is absolutely fine | that is grand
    before: ^
    after: $|,
    when: -asks
  - any: I understand | I do understand
    own: I quite understand | I completely understand | I totally understand
    before: ^
    after: $|,| that_| your_| how_
    when: -asks

  # Waiting, and not understanding
  - any: one moment | one moment, please | just a moment | please wait a moment | give me a moment
    from: >-
      one moment please | (?:just )?(?:a|one) (?:sec|second|minute)(?:,? please)? | please wait |
      please hold(?: on)? | hold on | hang on
    own: >-
      one sec | just a sec | hang tight | bear with me | just a tick | kindly wait a moment | sit tight | stand by |
      two ticks
    before: ^
    after: $
  - any: did not understand | did not quite understand | did not catch | did not quite catch | did not quite follow
    from: did not (?:quite )?get | do not (?:quite )?understand | could not understand
    own: didn't get | didn't quite get
    before: (?:I|we)_
    after: _(?:that|it|what you (?:said|meant))(?:$|,)
  - from: did not understand
    any: did not quite understand | did not quite follow
    before: (?:I|we)_
    after: $
  - any: say that another way | put that another way | say that in a different way | say it another way
    from: >-
      rephrase(?: it| that)? |
      (?:say|put|phrase) (?:it|that) (?:differently|in another way|in a different way|in other words)
    own: word that differently | try saying it another way
    before: (?:you|please)_
    after: (?:,? please)?$
  - any: try again
    own: try once more | give it another go | have another go | give it another shot | give it another try
    before: ^|(?:please|you|and|to|can)_
    after: $| later| in | tomorrow|,
  - any: let me check | I will check | let me take a look | I will take a look
    from: let me (?:have a look|look)
    own: let me have a look | allow me to check | let me have a wee look | let me take a peek | lemme check
    before: ^
    after: '(?: for you)?$'
  - from: let me
    into: I will
    own: allow me to | lemme
    before: ^
    after: _(?:check|look|find|transfer|connect|explain|show|search|pull|put you|get (?:the|your))\b
  - from: do not understand | did not understand
    any: did not quite understand
    before: (?:I|we)_
    after: _(?:that|your|the)_\w
  - from: do not understand
    into: do not quite understand
    before: (?:I|we)_
    after: _what_you
  - from: (?P<x>searching|checking|looking)
    into: I am {x}
    own: just {x}
    before: ^
    after: _(?:for|your|the)_(?!.*\b(?:is|are|does|will|can|takes|has|helps|may)\b)
    when: -asks
  - any: one moment | just a moment
    from: just a second | just a minute | one second
    own: one sec | just a sec | bear with me | hang tight
    before: ^
    after: _while_

  # Asking for a detail
  - any: >-
      what is | can you tell me | could you tell me | may I have | can I have | can I get | could I have |
      could you give me | could you provide | could you share
    from: >-
      (?:can|could|would) you (?:please )?(?:tell|give) me | (?:can|could|may) I (?:please )?(?:have|get) |
      (?:can|could|would) you (?:please )?(?:provide|share)(?: me with)?
    own: >-
      may I ask | might I have | can you share | can you provide |
      can you let me know | could you let me know | would you kindly provide | could I grab | can I grab |
      mind sharing | could I take | may I take | would you mind sharing | would you mind telling me |
      could you pop in | would you be so kind as to provide | would you kindly tell me | may I know |
      could I trouble you for | can I just take | please may I have |
      could you please provide | any chance you could share | can you send over |
      could you let me have | can I snag | would you tell me | are you able to tell me | please could you tell me
    before: ^
    after: '_your <detail>(?: and (?:your )?<detail>)?(?:,? please)?$'
    when: question
  - from: what is | what are
    any: can you tell me | could you tell me
    into: could you share
    own: >-
      may I ask | might I ask | can you share | can you let me know | could you let me know |
      mind sharing | would you kindly tell me | would you mind telling me | could you provide | may I know |
      would you tell me | are you able to tell me
    before: ^
    after: '_(?:your <noun>|the <detail>(?: (?:of|for|on) <determiner> <noun>)?|the <noun> (?:of|for|on) your <noun>)(?<!ed|like|about|worth|today)$'
    when: question -followed
  - from: what is | (?:can|could|may) I (?:please )?(?:have|get)
    own: >-
      please provide | kindly provide | please tell me | tell me | please state | please share | please let me know |
      give me | please advise | please specify | kindly share | send me | please indicate
    shown: (?m)(?:^|[.!,] )(?:(?:please|kindly) (?:provide|state|tell|share)|tell (?:me|us))
    before: ^
    after: '_your <detail>(?: and (?:your )?<detail>)?$'
    when: question -upset
    ends: .
  - from: '(?!which would)(?P<x>(?:what|which|where|when|how|who)(?: (?!you\b|do\b|would\b|did\b|is\b|are\b)\w+){0,3}) would you (?P<y>like|prefer)'
    own: >-
      might I ask {x} you would {y} | can you let me know {x} you would {y} |
      could you let me know {x} you would {y} | can you tell me {x} you would {y} |
      could you tell me {x} you would {y} | may I ask {x} you would {y}
    before: ^
    when: question simple
    into: could you share {x} you would {y}
  - from: '(?P<x>(?:what|which|where|when|how|who)(?: (?!you\b|do\b|would\b|did\b|is\b|are\b)\w+){0,3}) do you(?P<y> (?:want|need|have|prefer|live|plan|wish|require|use|currently|usually))'
    own: >-
      might I ask {x} you{y} | can you let me know {x} you{y} | could you let me know {x} you{y} |
      can you tell me {x} you{y} | could you tell me {x} you{y} | may I ask {x} you{y}
    before: ^
    when: question simple
    into: could you share {x} you{y}
  - from: '(?P<x>(?:what|which|where|when|how|who)(?: (?!you\b|do\b|would\b|did\b|is\b|are\b)\w+){0,3}) are you'
    own: >-
      can you let me know {x} you are | could you let me know {x} you are | can you tell me {x} you are |
      could you tell me {x} you are | may I ask {x} you are
    before: ^
    after: _(?:\w+ing|interested)\b
    when: question simple
    into: could you share {x} you are
  - from: do you(?P<x> (?:have|need|own|use|live|still|already))
    own: >-
      may I ask whether you{x} | can you let me know if you{x} | could you let me know if you{x} |
      can you tell me if you{x} | can I check if you{x} | could you tell me whether you{x} | may I ask if you{x}
    before: ^
    when: question simple -offer -followed
    into: could you confirm whether you{x}
  - from: (?P<x>have|are) you
    own: >-
      may I ask whether you {x} | can you let me know if you {x} | could you let me know if you {x} |
      can you tell me if you {x} | may I ask if you {x}
    before: ^
    after: _(?!sure|ready|there|okay|ok\b|⟦)
    when: question simple -offer -followed
    into: could you confirm whether you {x}
  - from: do you have
    own: have you got | do you happen to have
    before: ^
    after: _<determiner> (?!good|great|nice)
    when: question
  - from: '(?P<x>how many(?: (?!do\b|would\b|did\b|are\b|will\b|can\b|should\b)[\w⟦⟧]+){1,3})'
    into: could you share {x}
    own: >-
      can you let me know {x} | could you let me know {x} | might I ask {x} | may I know {x} | could you tell me {x} |
      may I ask {x}
    before: ^
    after: _(?:are (?!you|we|there|they)\w+ing|will be \w+ing|are in)\b
    when: addressed question simple
  - from: (?P<x>which|what|who)(?P<y> (?:\w+ ){0,2}(?:works|suits|fits))
    into: could you share {x}{y}
    own: could you tell me {x}{y} | may I ask {x}{y} | can you let me know {x}{y} | could you let me know {x}{y}
    before: ^
    after: _(?:for you|you|best)\b
    when: question simple
  - any: which of the following | which of these
  - any: one of the following | one of these
    after: $|_(?:options|choices)
  - from: is (?P<x>it|this|that) (?P<y>a|an|for|the|your|about)
    own: may I ask whether {x} is {y} | can you tell me if {x} is {y} | can you let me know if {x} is {y}
    before: ^
    when: addressed question simple -check
  - from: what is
    into: could you share
    own: may I ask | can you let me know | could you let me know | can you share | can you tell me | could you tell me
    before: ^
    after: _(?:the|your) (?:[\w⟦⟧]+ ){0,3}(?:name|number|address|ID|⟦\w+⟧) (?:of|for|on|you)\b
    when: question simple
  - from: the following
    into: these
    after: _(?:details|options|steps)\b
  - from: do you know
    own: do you happen to know
    before: ^
    after: _(?:the|your)_
    when: question calm

  # Offers and wishes
  - any: would you like to
    from: do you wish to | want to | wanna | do you want to | would you want to
    own: >-
      do you wish to | would you care to | want to | wanna | did you want to | do you wanna | are you looking to |
      are you keen to | keen to | do you want to
    before: <clause>
    after: _(?!be\b)\w
    when: question -alternatives
  - any: would you like
    own: >-
      would you care for | want | fancy | do you fancy | keen for | are you after | will you be wanting |
      would you be wanting | up for | do you want
    before: <clause>
    after: _(?:a|an|some|another) (?!.*\b(?:to|\w+ed)\b)
    when: question -alternatives
    from: do you want
  - any: would you like me to | shall I
    from: want me to | do you want me to | should I
    own: >-
      want me to | do you wish me to | would you like for me to | did you want me to | are you happy for me to |
      keen for me to | happy for me to | do you want me to | should I
    before: <clause>
    after: _(?:book|send|cancel|place|add|check|go ahead|continue|proceed|transfer|connect|change|update|look|reserve|make|put|set|find|show|search|create|open|save|raise|explain|email|schedule|remove|do (?:that|it|so))\b
    when: question -alternatives
  - from: do you want
    any: would you like
    after: _(?!that$|it$|this$)
    when: question -alternatives
  - from: do you want
    any: would you like
    after: _(?!.*\bor (?:do|would|should|shall|will|are)\b)
    when: question alternatives
  - from: do you want to | would you like to
    own: do you wish to | do you wanna | do you want to
    before: ^(?:what|which|where|when|how|who)\b.*_
    when: question
  - from: do you want
    any: would you like
    before: ^(?:what|which|how many|how much)\b.*_
    after: $
    when: question
  - from: do you prefer
    into: would you prefer
    when: question
  - any: you would like to
    from: you wish to | you want to
    own: you wish to | you wanna | you want to
    before: (?:if|whenever|when|sure|(?:understood|understand|confirm) that|what|where|which \w+|how|whether)_
  - any: if you like | if you would like
    from: if you wish | if you want
    own: if you wish | should you wish | if you fancy | if you so wish | if you want
    after: $|,
  - from: if you (?P<x>need|wish|require|prefer|have any)
    own: should you {x}
    shown: \bshould you\b
    before: <clause>
    after: _(?!.*\b(?:or|and) (?:are|have|were|do)\b)
    when: -asks
  - from: if you (?:want|would like) to
    own: should you wish to
    before: <clause>
    when: -asks
  - any: works for you | suits you | works best for you
    own: would suit you | is good for you | would be convenient for you | is convenient for you
    before: ^(?:what|which) (?:\w+ ){1,2}
    after: $
  - any: work for you | suit you
    own: sound good to you | sound good
    before: ^(?:does|would) (?:that|this|⟦\w+⟧)_
    after: $
  - any: is that correct | is that right
    from: is this (?:correct|right)
    own: have I got that right | did I get that right | does that sound right
    before: <clause>
    after: $
  - any: correct | right
    before: ^(?:is|are) (?:the|your|these|those|everything|all|that|this)\b[\w ]*_
    after: $
    when: question
  - any: are you sure
    own: are you certain | are you quite sure | you sure
    before: ^
    after: $| you | that
  - any: is that okay | is that all right
    from: is that ok | is that alright | is this ok(?:ay)?
    own: is that acceptable | sound okay | that ok
    before: ^
    after: $
  - any: continue | go ahead | proceed
    own: carry on
    before: (?:like|want|wish|ready) to |(?:shall|should|can|may) (?:I|we)_
    after: _with (?:the|your|this) (?:order|booking|payment|purchase|cancellation|application|transfer)
  - from: would you like
    own: do you want
    after: $|_(?!that$|it$|this$|.*\bor (?:do|would|should|shall|will|are)\b)
    when: question
  - from: do you (?P<x>want|need|have)
    own: you {x}
    shown: (?m)(?:^|[.!,?] )(?:so )?(?:you|u) (?:want|wanna|need|got|good|sure|have)\b[^.!\n]*\?
    before: ^
    when: question calm -alternatives
  - from: do you need
    own: need
    shown: (?m)(?:^|[.!,?] )need\b[^.!\n]*\?
    before: ^
    after: _(?:a|an|any|anything|help|more)\b
    when: question -alternatives
  - from: do you have
    own: got
    shown: (?m)(?:^|[.!,?] )got (?:a|an|any|your|the)\b[^.!\n]*\?
    before: ^
    after: _(?:a|an|any|your|the)_
    when: question -alternatives
  - from: (?:do you want|would you like) to (?P<x><verb>)
    own: '{x}'
    shown: <terse>
    before: ^
    after: _(?:the|this|your|a|an)_
    when: question simple -alternatives
  - from: are you ready to
    own: ready to | all set to
    shown: (?m)(?:^|[.!,?] )(?:ready|all set) to\b
    before: ^
    when: question
  - any: you want to | you would like to
    before: (?:looks like|seems like|sounds like|seems|understand|see)_
  - from: you want
    any: you would like
    before: (?:anything|whatever|whichever|what|the one|option)_
    after: $|,
  - any: find out | learn
    before: (?:to|can)_
    after: _more\b
  - any: know more | learn more | find out more
    before: (?:like|want) to_
  - any: I can help you with | I can help with | I can assist you with
    own: I can give you a hand with | I am able to help with
    before: <clause>
    when: -asks
  - any: would you like help | do you need help | would you like some help
    own: do you need a hand | would you like a hand
    before: <clause>
    after: $|_with_
  - from: continue
    own: carry on | keep going
    before: (?:let's|let us|like to|want to|shall we)_
    after: $
  - from: (?P<x>I|you) would
    own: '{x}''d'
    shown: \b(?:i|we|you)'(?:ll|d|ve)\b
    before: ^|,_|(?:if|what|whether|so|and|but)_
    after: _(?:like|love|recommend|suggest|need|be happy|prefer|rather)\b
  - any: would you still like to | do you still want to
    own: do you still wish to | still want to
    before: ^
    when: question
  - any: would you also like me to | do you also want me to | shall I also
    before: ^
    after: _<verb>\b|_explain\b
    when: question

  - any: how about | what about
    before: <clause>
    after: _⟦(?:name|slot|date|time)\d⟧(?:$|,|_instead)
    when: asks
  - any: did that help | was that helpful | was that useful
    from: '(?:did|does) (?:that|this) help(?: you)? | was this(?: answer| information)? (?:helpful|useful)'
    own: was that of use | did that do the trick
    before: ^
    after: $
  - any: are you okay with | are you all right with
    from: are you (?:ok|fine) with
    own: are you happy with | are you good with
    before: ^
    after: _(?:it|this|that)$
  - any: are you willing to | would you be willing to
    before: <clause>
    when: question -alternatives
  - any: are you interested in | would you be interested in
    before: <clause>
    when: question -alternatives
  - any: when should I | when would you like me to
    before: ^
    after: _(?:book|call|collect|deliver|pick|remind|schedule|send)\b
    when: question
  - any: plan to | intend to
    before: (?:do|did) you_
    when: question
  - any: planning to | intending to
    before: are you_
    when: question

  # Requests
  - from: please
    own: kindly
    before: <clause>|(?:could|can|would) you_
    after: _<verb>\b
  - from: please
    own: pray
    before: ^
    after: _<verb>\b
    when: -asks
  - from: please
    own: pls | plz
    shown: \bpl[sz]\b
    unless: \bplease\b
    before: <clause>|(?:could|can|would) you_
    after: _<verb>\b
  - from: please
    own: go ahead and | go right ahead and | please go ahead and | you'll want to | you'll just want to
    before: ^
    after: _(?!wait|note|hold|find|arrive|bring|return|pay|sign|be\b|do\b|let\b|keep|make sure|remember|allow|accept|ensure|try again later|stay|confirm|take|pack)<verb>\b(?!.*\bwhen\b)
    when: light -asks
  - from: please
    own: do | please do
    shown: (?m)(?:^|[.!,] )(?:please )?do (?:let|check|bring|have|get|keep|call|ring|tell|pop|give|take|try|send|come|make|be)\b
    before: ^
    after: _(?!do\b|note\b)<verb>\b
    when: -asks
  - from: please
    own: >-
      be sure to | make sure to | I ask that you | I would ask you to | be so good as to | take care to |
      do remember to | I kindly ask that you | be good enough to | be sure and | I would ask that you
    before: ^
    after: _(?:bring|keep|check|include|arrive|return|have|complete|attach|sign|pack)\b
    when: -asks
  - from: please
    any: could you | can you | could you please | can you please
    own: >-
      would you kindly | would you please | would you be so kind as to | may I ask you to | would you be able to |
      could you kindly | could you just | can you just | please could you | please can you |
      are you able to | could you possibly | would you just | might you | could I ask you to | can I ask you to
    before: ^
    after: _(?:enter|provide|send|tell|confirm|check|try|share|select|choose|pick|describe|upload|rephrase|say|give|type|specify|repeat)\b(?!.*(?:please|later))
    when: simple -duty
    ends: "?"
  - from: '(?:can|could) you(?: please)?'
    own: please | kindly
    before: ^
    after: _(?:enter|provide|send|confirm|share|upload|type|select|choose|describe|specify)\b(?!.*please)
    when: simple question
    ends: .
  - any: can you | could you
    before: <clause>
    after: _(?:please )?(?:tell|give|enter|provide|send|confirm|share|check|try|describe|specify|rephrase|repeat|say|let|explain|put|be more|elaborate|clarify|choose|select|pick|upload|type)\b
    when: question
  - from: please (?:could|can) you
    into: could you please | can you please
    own: would you kindly
    before: ^
    after: (?!.*please)
    when: question
  - from: mention | specify | state
    into: provide | tell me
    own: let me know | share
    before: '(?:^please|^kindly|(?:can|could) you(?: please)?)_'
    after: _(?:your|the) <detail>\b
  - from: kindly
    into: please
    before: <clause>|(?:could|can|would) you_
    after: _<verb>\b(?!.*please)
  - from: please (?P<x>check|try|enter|send|confirm|restart|pick|select|upload|repeat|tell)
    own: mind {x}ing | would you mind {x}ing
    shown: \bmind \w+ing\b
    before: ^
    after: _(?!.*\b(?:and|then)\b)
    when: simple -duty
    ends: "?"
  - from: please (?P<x>provid|shar|choos|describ|typ|rephras|giv|updat)e
    own: mind {x}ing | would you mind {x}ing
    shown: \bmind \w+ing\b
    before: ^
    after: _(?!.*\b(?:and|then)\b)
    when: simple -duty
    ends: "?"
  - from: (?P<x><step>)
    into: please {x}
    own: kindly {x}
    before: ^|^(?:if|to|once|when|after|for) [^,]*,_
    after: _(?:(?:<determiner>|me|us|it|them|to|in|on)\b|⟦)(?!.*please)
    when: command -asks
  - from: (?!bring|return|pay|arrive)(?P<x><step>)
    own: just {x} | simply {x} | go ahead and {x}
    before: ^|^(?:if|to|once|when|for) [^,]*,_
    after: _(?:(?:<determiner>|me|us|it|them|to|in|on)\b|⟦)(?!.*\b(?:please|just|simply|again|first)\b)
    when: command light -asks
  - from: please (?P<x><verb>)
    own: '{x}'
    shown: (?:^|[.!\n] ?)(?:tell|enter|send|give|go|use|open|check|select|try|bring|pick)\b
    unless: \b(?:please|kindly|pls)\b
    before: ^
    after: _(?!.*please)
    when: calm -asks
  - any: tell me | let me know
    before: <clause>|(?:please|just|you|kindly)_
    after: _(?:what|which|where|how|whether|your)\b
  - from: tell me
    into: let me know
    before: <clause>|(?:please|just|you|kindly)_
    after: _(?:if|when)\b
  - any: let me know if | just let me know if | please let me know if
    own: >-
      do let me know if | give me a shout if | just shout if | holler if | just say if | kindly let me know if |
      lmk if
    before: ^
    after: _(?:you|there)
    when: -asks
  - any: enter | type in
    own: pop in | put in | key in | punch in | input
    before: ^|(?:please|you|then|and|just|to)_
    after: _(?:your|the|a) (?:[\w⟦⟧-]+ ){0,3}(?:name|number|address|postcode|code|email|password|reference|date|amount|username|details)\b
  - any: provide | give me | share
    from: provide me with
    own: send over | send me | supply | pass along | let me have
    before: '(?:^please|(?:can|could|would) you(?: please)?)_'
    after: '_(?:your|the) <detail>(?: and (?:your )?<detail>)?(?:$|,| so )'
  - any: choose | select | pick
    before: ^|(?:please|you|then|and|can|to|just)_
    after: _(?:a|an|one|another|which|from|your preferred) (?!.*\bup\b)
  - any: go to
    from: navigate to | head to
    own: >-
      head over to | pop over to | proceed to | head on over to | hop over to | make your way to | nip over to |
      set a course for | head to
    before: <clause>|(?:please|then|can|just)_
    after: _(?:⟦(?:term|name|link)|(?:the|your|our) (?:\w+ )?(?:app|account|settings|website|page|desk|counter|menu|tab|profile|reception|gate))
  - any: make sure | ensure
    own: be sure | do make sure
    before: ^|please_
    after: _(?:that|you|your|the|it)_
  - any: remember to | do not forget to | be sure to
    before: ^|please_
    when: -asks
  - any: contact | get in touch with | reach out to
    own: get hold of
    before: <clause>|(?:please|can|to|should|will|and)_
    after: _(?:us|our|your (?!details|info|number)|the (?!details|form))
  - any: contact you | get in touch with you | be in touch | reach out to you
    from: get in touch
    before: (?:will|'ll)_
    after: $| (?:within|soon|shortly|by|in|on|about|as soon)
  - from: call
    own: ring | phone
    shown: \b(?:ring (?:us|me|the|you|them)|give \w+ a ring)\b
    before: <clause>|(?:please|can|will|to)_
    after: _(?:us|our|⟦link|you (?:back|on|within))
  - from: call us
    own: give us a call | give us a ring | give us a bell
    before: <clause>|(?:please|can)_
    after: _(?:on|at) ⟦
  - any: take a look at | have a look at | look at
    own: check out | take a peek at
    before: ^|(?:please|can)_
    after: _(?:our|the|this|these) (?:\w+ )?(?:menu|page|website|guide|options|list|article|link|docs|documentation)
  - from: visit
    into: go to
    own: head to | head over to | check out | take a look at | have a look at
    before: <clause>|(?:please|can|may|or|just)_
    after: _(?:⟦link|our (?:web)?site|(?:the|our) \w+ page)
  - from: you may
    into: you can
    before: <clause>
    after: _(?:also )?(?:call|contact|visit|use|choose|bring|book|ask)\b
    when: -asks -negated
  - from: remember
    into: keep in mind
    own: bear in mind | do remember | don't forget
    before: ^|please_
    after: _that_

  # Permission, ability and duty
  - from: you can
    own: >-
      you may | you are welcome to | feel free to | you are free to | you are most welcome to |
      you are at liberty to | do feel free to | you are very welcome to
    shown: \byou may (?!have|need|be|not|want|wish)|\bwelcome to (?!the|our)|\bfeel free|\b(?:free|liberty) to\b
    before: <clause>
    after: _(?:also |always )?(?:change|choose|use|bring|book|call|contact|ask|visit|pick|collect|add|browse|read|select|come|upgrade|switch|park|reschedule|pay (?:by|with|in|online))\b
    when: calm -asks -duty -negated
  - from: you can
    own: you may
    shown: \byou may (?!have|need|be|not|want|wish)
    before: <clause>
    after: _(?:also |then )?(?:apply|book|cancel|change|check|collect|download|enrol+|include|order|pay|read|register|renew|request|reset|return|submit|track|transfer|update|upload|view)\b
    when: -asks -negated
  - from: can I
    own: may I
    before: ^
    after: _(?:close|cancel|confirm|continue|go ahead|place|send|take|use|book|add)\b
    when: question
  - from: you can
    own: you are able to | you can totally | you can certainly
    shown: \b(?:able to|can (?:totally|certainly))\b
    before: <clause>
    after: _(?:change|check|track|view|update|manage|download|see|find|cancel|edit|switch|reset|register|request|transfer|apply)\b(?!.*\b(?:always|only|until|if|up to)\b)
    when: calm -asks -duty -negated
  - any: you can find | you will find
    before: <clause>
    after: _(?:<determiner>|it|them|more|all)\b
    when: -asks
  - from: I can
    own: >-
      I am happy to | I would be happy to | I am able to | I would be glad to | I would be delighted to |
      I can certainly | I can definitely
    shown: \b(?:happy to|glad to|delighted to|able to|can (?:certainly|definitely|totally))\b
    before: <clause>
    after: _(?:help|assist|check|book|send|arrange|look|explain|show|set up|add|create|reserve|restore|update)\b(?!.*\b(?:only|but)\b)
    when: calm -asks -negated
  - any: I cannot | I am unable to | I am not able to
    after: _(?!wait|believe|imagine|stress|thank|tell you how|say\b|help (?:but|it)|.*\benough\b|be\b|seem|promise|yet|also|\w+ly\b(?<!apply|reply|supply))\w
  - any: I could not | I was unable to | I was not able to
    after: _(?!agree|have\b|be\b|quite|understand|do (?:this|it) without)\w
  - any: is not available | is unavailable
    after: (?!.*\beither\b)
  - any: are not available | are unavailable
    before: ^(?!both\b|all\b).*
    after: (?!.*\beither\b)
  - any: is not valid | is invalid
  - any: is incorrect | is not correct
    own: isn't right | isn't quite right
    after: $|,
  - from: is not permitted
    any: is not allowed
    own: is not permitted
  - from: are not permitted
    any: are not allowed
    own: are not permitted
  - any: you need to | you will need to | you have to | you will have to
    own: you've got to | you gotta | you'll be needing to
    before: <clause>|(?:so|but|first|then)_
    after: _(?!do\b)\w
    when: -asks
  - from: you must
    into: you need to | you will need to
    own: you have to | you are required to | you've got to | you gotta
    before: <clause>
    after: _(?!not\b|never\b|be\b|have \w+(?:ed|en)\b|feel)\w
    when: -asks
  - from: you (?:need|have) to
    own: you must
    before: <clause>
    when: duty -asks
  - any: you need | you will need
    own: you will require | you'll be needing
    before: <clause>
    after: _(?:a|an|your|the)_
    when: -asks
  - any: I need | I will need
    own: I just need | I require | I'll just need | I shall need | I shall require
    before: <clause>
    after: _(?:a few|some|your|the)_
    when: -asks
  - any: do you need
    from: do you require
    own: do you require | will you be needing
    after: _(?:a|an|any|help|assistance)\b
  - any: you do not need to | you do not have to | there is no need to
    own: you need not | no need to
    before: ^
    after: _(?:do anything|pay|bring|call|book|print|worry|wait)\b
  - from: can be
    own: may be
    shown: \bmay be \w+ed\b
    after: _(?:exchanged|returned|booked|collected|purchased|bought|redeemed|requested|renewed|ordered)\b
    when: -asks
  - from: are permitted
    any: are allowed
    own: are permitted
    after: _(?:in|on|to|at|inside)_|$|,
  - from: is permitted
    any: is allowed
    own: is permitted
    after: _(?:in|on|to|at|inside)_|$|,
  - from: are (?:allowed|permitted) to
    into: can
    own: may
    before: ^(?:you|<noun>)_
    after: _<verb>\b
    when: -asks -negated
  - from: are (?:allowed|permitted)
    own: are welcome
    before: ^(?:dogs|pets|children|kids|guests|visitors|cats|bikes)_
    after: _(?:in|on|at)_|$
    when: calm -asks
  - from: you (?P<x>still|also) need to
    into: you will {x} need to | you {x} have to
    own: you do {x} need to | you are {x} required to
    before: <clause>
    when: -asks
  - from: must be
    any: needs to be | has to be
    before: ^(?:the|your|a|an|each) (?:\w+ )?\w+(?<!s|children|people)_
    after: _(?:\w+ed|paid|made|shown|at least|at home|present)\b
    when: -asks
  - from: must be
    any: need to be | have to be
    before: ^(?:(?:the|your|all) )?(?:\w+ )?(?:\w+[^sui]s|children)_
    after: _(?:\w+ed|paid|made|shown|at least|at home|present)\b
    when: -asks
  - any: may | might
    before: '^(?:your|the|this|that|it|there|a|an)\b(?: \w+){0,2}_'
    after: _(?:be able|take (?:up|a)|cover|be (?:a|an|some|delayed|late|slow|lower|higher)|vary|affect|need|cause|have been)\b
    when: -asks
  - from: (?P<x>you|I) cannot
    own: '{x} won''t be able to'
    before: <clause>
    after: _(?:change|cancel|use|process|book|access|return|refund|deliver|accept)\b
    when: -asks
  - from: do not
    own: please do not
    before: ^
    after: _(?!worry|forget|hesitate|panic|be\b|feel|know|think|have|see)\w(?!.*please)
    when: -asks
  - from: do not hesitate to
    any: feel free to
    before: ^|, |please_
  - from: feel free to
    any: you are welcome to | please feel free to
    own: do not hesitate to | do feel free to
    before: <clause>
    when: -asks

  # What has been done, and what will be
  - from: has been
    into: has now been
    own: has been successfully | has been duly
    before: ^(?:your|the) <noun>_
    after: _<saved>\b(?!.*\b(?:now|successfully|since|already|by)\b)
    when: done simple -answer
  - from: have been
    into: have now been
    own: have been successfully | have been duly
    before: ^(?:your|the) <noun>_
    after: _<saved>$
    when: simple -asks -negated -answer
  - from: has (?:now )?been
    into: is now
    own: is all
    before: ^(?:your|the) <noun>_
    after: _(?:booked|confirmed|updated|saved|scheduled|reserved|activated|set up|approved|registered)\b(?!.*\b(?:now|by|since|already)\b)
    when: done calm -answer
  - from: is
    own: is all | is now
    before: ^(?:your|the) <noun>_
    after: _(?:booked|confirmed|set up|ready)\b(?!.*\b(?:now|all|when|once|if|after)\b)
    when: calm -asks
  - from: (?:your|the) (?P<x><noun>) (?:has|have) (?:now )?been
    own: '{x}'
    shown: <terse>
    before: ^
    after: _<saved>\b
    when: done simple
  - from: I have
    into: I have now
    own: I went ahead and | I have gone ahead and | I have duly | I have officially
    before: ^
    after: _(?:booked|updated|changed|added|saved|scheduled|reserved|placed|submitted|created|renewed|cancelled|canceled|removed|sent|issued|emailed|applied|moved)\b(?!.*(?:⟦(?:date|time)|\b(?:now|just|already|before|times)\b))
    when: done -answer
  - any: I found | I have found
    own: I have located | I've tracked down | I've spotted
    before: ^
    after: _(?:a|an|your|the|some|several|⟦(?:number|plural|singular|slot))
  - any: find | locate
    own: track down
    before: (?:cannot|can't|could not|couldn't|unable to|able to)_
    after: _(?:a|an|your|the|that)_
  - from: I will
    own: I shall
    after: _(?!not\b)\w
    when: -asks
  - from: I will
    own: I'll go ahead and | I'm gonna | I am going to
    before: ^
    after: _(?:send|book|check|cancel|update|add|transfer|connect|pass|put|look|set|ask)\b(?!.*\b(?:if|when|once)\b)
    when: -asks
  - from: going to
    own: gonna
    before: (?:am|is|are|'m|'s|'re)_
    after: _(?:be|<verb>)\b
  - any: I am going to | I will
    before: ^
    after: _(?:ask|send|show|check|transfer|connect|give|need|help)\b(?!.*(?:\b(?:if|when|once|as soon)\b|<when>))
    when: -asks
  - any: transfer you to | put you through to | pass you to | connect you with | hand you over to
    from: connect you to
    own: pass you over to | get you over to
    after: _(?:a|an|our|the|one) (?:\w+ ){0,2}(?:agent|human|person|colleague|team|specialist|advisor|adviser|representative|member)
  - any: transferring you to | putting you through to | passing you to | connecting you with
    from: connecting you to
    after: _(?:a|an|our|the|one) (?:\w+ ){0,2}(?:agent|human|person|colleague|team|specialist|advisor|adviser|representative|member)
  - any: you will receive | you will get
    own: you shall receive | you'll be getting
    after: _(?:a|an|your|the) (?:\w+ ){0,2}(?:email|e-mail|text|message|confirmation|refund|link|code|letter|notification|reminder|receipt|call|update|reply)\b
  - any: receive | get
    before: (?:should|not|n't|you|to)_
    after: _(?:a|an|your|the) (?:\w+ )?(?:email|e-mail|text|confirmation|refund|code|notification|reminder|receipt)\b
  - from: arrive
    any: be with you | reach you
    own: get to you | land | turn up | show up
    before: ^(?:your|the) (?:\w+ )?<thing>\b[^,]*(?:will|should|'ll)_
    after: _(?:(?:on|by|before|between) )?<when>| (?:in|within) (?:about )?<amount>| (?:today|soon|shortly)
  - any: has shipped | has been shipped
    own: has been dispatched | has been sent out | has gone out | has set sail
    before: <thing>_
    after: $|,| and
  - any: on the way
    from: on its way
    own: en route | headed your way
    before: <thing> is |<thing>'s_
    after: $|,| and
  - from: on the way
    into: on its way
    before: (?:order|parcel|package|delivery|item|card|refund|replacement|food|letter|shipment)(?:_is|'s)_
    after: $|,| and
  - any: let you know | notify you
    own: inform you | give you a shout | ping you
    before: (?:will|'ll|can|shall)_
    after: _(?:when|as soon as|once|if)\b
  - any: look into | investigate
    own: dig into | check into
    before: (?:will|'ll|can|to|me)_
    after: _(?:it|this|that|the (?:issue|problem|matter))\b
  - any: get back to you | come back to you
    own: circle back with you | follow up with you
    before: (?:will|'ll)_
  - any: appear | show up
    after: _(?:on|in) your (?:\w+ )?(?:account|statement|inbox|app)
  - from: sent you
    own: sent you over | sent over | popped over | shot you
    shown: '\b(?:sent|send)(?: \w+)? over\b|\bpopped\b'
    before: '(?:I|we)(?: have|''ve)?_'
    after: _(?:a|an|the) (?:\w+ )?(?:email|link|code|receipt|confirmation|copy)(?:$|,)
  - from: (?P<x>(?:\w+ ){0,3}(?:order|booking|payment|transfer|request|reservation|appointment|ticket|account|address|password|message|subscription|transaction)) (?P<y><saved>)
    into: the {x} has been {y}
    before: ^(?!(?:your|the|a|an|this|that|no|I|we|you)\b|.*\b(?:is|was|has|been|not|be)\b)
    after: $
    when: -asks simple

  # Giving information
  - any: it looks like | it seems | it seems that | it appears that
    from: looks like | it seems like | seems like
    own: looks like | it would appear that | seems like | looks as though | it seems as though
    before: ^
    after: _(?:you|your|the|there|we|I|this|it|something|that (?:is|was|did))\b
    when: -asks
  - from: unfortunately,?
    any: unfortunately, | I am afraid | sadly,
    own: regrettably, | alas, | I regret that | I regret to say that | I am sorry to say that | annoyingly, | I fear
    before: ^
    after: _(?:I|we|you|your|the|there|this|that|it|no|our|all)\b(?! (?:I|we|you|your|the|there|this|it)\b)
  - any: please note that | keep in mind that | please be aware that | note that
    from: please note,? | bear in mind that | be aware that | please keep in mind that
    own: >-
      kindly note that | just so you know, | heads up, | do bear in mind that | please be advised that |
      just a heads-up, | fyi,
    before: ^
    after: _(?:I|we|you|your|the|there|this|it|all|our|a|an|some)\b
  - from: is
    into: comes to
    own: amounts to | works out to
    before: '^(?:your|the) total(?: \w+)?_'
    after: _⟦money
  - from: is
    own: stands at | is sitting at | is currently
    before: ^(?:your|the) (?:\w+ )?balance_
    after: _⟦money
  - from: costs
    into: is
    own: is priced at | will run you | will set you back | comes in at
    before: ^(?:the|a|an|each|this|that) <noun>_
    after: _⟦money
  - from: (?P<x>I|you) have
    own: '{x}''ve got'
    before: <clause>
    after: _(?:⟦(?:plural|singular)|a few |several |some |(?:a|an) (?:\w+ )?(?:table|room|slot|appointment|booking|option|opening|seat|message|reservation|balance)\b)
    when: -asks
  - any: about | around | roughly
    from: approximately
    own: approximately
    before: (?:is|are|be|takes?|costs?|in|of|lasts?)_
    after: _(?:⟦(?:plural|singular)\d⟧(?=$|,| to | away| from| long)|⟦money)
    when: -asks
  - any: can take | may take
    own: could take | might take
    after: _(?:up to|a few|a while|some time|about)
    before: ^(?:it|this|that|refunds|delivery)_
  - any: usually | normally | typically | generally
    own: ordinarily
    after: _(?!speaking)\w
    before: \w_
  - any: right now | at the moment
    from: at this time | at present
    own: >-
      at present | at this time | just now | at the minute | for the moment | at this stage | at this point |
      as of now | as of right now | rn | at the present time
    after: $|,
    before: \b(?:not|no|cannot|unable|closed|unavailable|busy|out of stock|sold out|\w+n't)\b.*_
  - any: at any time | any time | anytime
    own: whenever you like | whenever you please | whenever you wish
    after: $|,| in | from | by
    before: \byou can\b.*_
  - any: immediately | right away | straight away
    own: at once | straightaway
    after: $|,
  - any: soon | shortly
    own: before long | presently | in a bit
    before: (?:will|'ll) [\w ]+(?<!as|very|too|so|how|pretty)_
    after: $
  - from: as soon as | once
    any: as soon as
    own: the moment
    before: (?:let you know|notify you|email you|text you|contact you)_
  - from: until
    own: till | til
    after: _<when>
  - from: before
    own: prior to | ahead of
    after: _(?:your|the) (?:appointment|arrival|departure|flight|visit|booking|event|trip|stay)(?:$|,)
  - from: prior to
    into: before
    after: _(?:your|the|⟦|\w+ing|arrival|departure)
  - from: to
    own: in order to
    before: ^
    after: _<verb>\b[^,]*,
  - from: in order to
    any: to
  - any: because of | due to
    own: owing to | on account of
    before: (?:closed|delayed|cancelled|canceled|declined|unavailable|suspended|late)_
    after: _(?:a|an|the|bad|high|heavy|\w+(?:ce|ion|er|s)\b)
  - from: because
    own: as | since
    shown: (?m), (?:as|since) (?:it|we|i|the|you|your|they|there)\b
    before: ',_'
    after: _(?:it|we|I|the|you|your|they|there)_
  - from: ', but'
    own: ', though | ; however,'
    after: _(?:it|we|I|the|you|your|they|there)_
    before: ^(?!.*(?:sorry|apolog|not only|\bif\b))(?:\S+ ){3,}\S+
    when: -asks
  - any: as long as | provided that
    own: so long as | provided
    before: (?:,| \w+)(?<!take|takes|for|last|lasts)_
    after: _(?:you|it|they|the|your) (?:are|is|have|has|do|\w+ (?:is|are|has))\b
  - any: for example | for instance
    after: ','
  - from: such as
    own: like
    shown: ', like '
    before: ',_'
  - any: too | as well
    before: (?<!,|me|you|just|do|does|did|work|works|as|equally)_
    after: $
  - any: a different | another
    after: _(?:date|day|time|card|payment method|way|browser|address|email|size|slot|password|number|one)\b
    before: (?:try|choose|pick|select|use|prefer)_
  - any: more information | more details | further information
    from: more info
    own: more info | further details
    before: (?:for|find|need|like|want|get)_
    after: $|,| (?:on|about|at|here|in)\b
  - any: for information about | for details about
    from: for (?:information|details) (?:on|regarding)
    own: for info on
    before: ^
  - any: here is a link to | here is the link to
    from: here's (?:a|the) link to
    own: this link takes you to
    before: ^
    after: _(?:the|our|your)_
  - from: (?:is|are) available
    into: can be found
    before: ^(?:more |further )?(?:information|details)\b[^,]*_
    after: _(?:at|here|on (?:the|our))\b
    when: -asks -negated
  - from: if you are looking (?P<x>for|to)
    own: should you be looking {x}
    shown: \bshould you\b
    before: ^
  - from: has a total of
    into: has
    after: _⟦(?:number|plural)
  - from: information
    own: info
    before: (?:your|the|this|that|some)_
  - any: extra | additional
    after: _(?:charge|fee|cost|bag|night|guest|information|details|help|support|time)s?\b
    before: (?:an|no|any|for|some)_
  - any: problem | issue
    before: (?:the|this|that|your)_
    after: $|,| (?:is|was|persists|continues|with)\b
  - any: problems | issues
    before: (?:any|having|technical)_
  - any: help | assistance
    own: a hand
    before: (?:need|like|want)_
    after: _with |$|,
  - from: help
    own: assist
    before: (?:can|will|'ll|to|may)_
    after: _you(?:$|,| with | today| further)| with_
  - from: assist
    into: help
    before: (?:can|will|'ll|to|may)_
    after: _you(?:$|,| with | today| further)| with_
  - from: help you
    own: give you a hand | help you out | lend a hand
    before: (?:can|will|'ll|to)_
    after: $| with_
    when: calm
  - any: buy | purchase
    before: (?:can|to)_
    after: _(?:a|an|the|it|them|one|tickets|more)_
  - any: start | begin
    before: (?:before we|we can|ready to|let us|let's|shall we)_
    after: $|,| with | by
  - any: let's get started | let's begin | let's start
    own: let's get going | let's dive in | let's get cracking | let's kick off | let us begin
    before: <clause>
    after: $| with | by
  - any: starts | begins
    own: kicks off
    before: ^(?:the|your|it)\b[\w ]{0,20}(?<!price|rate|fare)_
    after: _(?:at|on) <when>
  - any: ends | finishes
    own: wraps up
    before: ^(?:the|your) (?:show|class|tour|film|movie|session|event|meeting|lesson|performance)_
    after: _at <when>
  - from: expires
    own: runs out
    after: _(?:on|in|at) ⟦
  - any: collect | pick up
    before: (?:can|to|please)_
    after: _(?:your|the) <thing>\b
  - any: fill in | fill out | complete
    before: ^|(?:please|to|can|you|and)_
    after: _(?:the|this|a|our) (?:\w+ )?(?:form|survey|questionnaire)\b
  - any: speak to | talk to | speak with
    own: chat with | have a word with
    before: (?:to|can|please)_
    after: _(?:a|an|our|someone|one of|your)_
  - any: someone | somebody
    shown: \bsomebody\b
  - any: kind of | type of | sort of
    before: (?:what|which)_
  - from: accept
    own: take
    shown: \b(?:we|n't|only) take\b
    before: we (?:also |only |do not |don't )?
    after: _(?:cash|cards?|all major|credit|debit|checks|cheques)
  - any: is still | remains
    after: _(?:open|active|valid|available|pending|unpaid|closed|locked)\b
    before: ^(?:your|the) <noun>_
  - any: free of charge | at no charge
    own: at no cost | for free
    before: (?:it|them|booking|order|cancel|change|one)_
    after: $|,| until | within | up to
  - any: a lot of | lots of
    before: (?:are|have|is)_
  - any: a little | a bit
    own: a wee bit | a tad | a touch
    after: _(?:more|longer|later|earlier|about)\b
  - any: very | really
    own: super | truly | ever so | mighty
    before: (?:is|are|'s|'re|be|am|'m)_
    after: _(?:important|good|helpful|useful|easy|simple|popular|happy|glad|proud|nice)\b
    when: calm
  - any: maybe | perhaps
    before: <clause>
  - any: difficult | hard
    own: tough | tricky
    before: (?:is|be|'s|it|very|quite)_
    after: $|,| to | for you
  - any: think about | consider
    own: have a think about
    before: ^|(?:please|to)_
    after: _(?:what|how|which|whether|why)_
  - any: I think | I believe
    own: I reckon
    before: ^
    after: _(?:you|that|it|this|we|the|your)_
  - any: I recommend | I suggest | I would recommend | I would suggest
    before: <clause>
    after: _(?:\w+ing|that|you)_
  - any: I hope | I do hope
    own: hope | I trust
    before: ^
    after: _(?:that helps|this helps|you enjoy|you have a)(?!.*\band\b)
  - from: children
    own: kids
    before: ^|(?:for|many|and|any|your)_
  - from: people
    own: folks
    before: (?:most|some|other)_
    when: calm
  - any: photo | picture
    own: photograph | pic
    before: '(?:send|upload|attach|take)(?: me| us)? a_'
    after: $| of
  - from: a maximum of
    into: up to | no more than
    before: (?:for|bring|book|have|add|order|take|use)_
    after: _<amount>
  - from: a minimum of
    into: at least
    after: _<amount>
  - from: at least
    own: a minimum of
    before: (?<!(?:arrive|be|are|is|come) )
    after: _⟦(?:plural|singular|money)
  - from: more than
    into: over
    before: (?:is|are|of|costs?|spend|takes?|weighs?)_
    after: _⟦(?:plural|money)
  - from: less than
    into: under
    before: (?:is|are|for|of|in|costs?|takes?|weighs?)_
    after: _⟦(?:plural|money)
  - from: includes
    into: comes with
    before: ^(?!.*\b(?:price|total|fee|cost|bill|rate|list|figure|amount|that|this)\b)[^,]*_
    after: _(?:a|an|free|unlimited|breakfast|⟦(?:plural|singular))\b
    when: -asks
  - from: costs
    into: is
    own: is priced at | will run you | comes to
    before: '^(?!(?:the|a|an|each|this|that|what|which|how)\b)[\w⟦⟧]+(?: \w+(?<!s))?_'
    after: _⟦money\d⟧(?!.* (?:more|less|extra))
    when: -asks
  - from: cost
    into: are
    own: are priced at | run
    before: ^(?:(?:the|our) )?(?:\w+ )?\w+[^si]s_
    after: _⟦money\d⟧(?!.* (?:more|less|extra))
    when: -asks
  - from: is due
    own: falls due | comes due
    before: (?:payment|bill|invoice|balance|rent|instal+ment|fee)_
    after: _on_
  - from: is free
    own: is free of charge | is complimentary | costs nothing
    before: (?:delivery|shipping|parking|pickup|collection|entry|admission|breakfast|wi-?fi|cancellation|installation)_
    after: $|,|_(?:on|for|with)_
    when: -asks
  - from: is waiting
    own: is waiting for you | awaits you | is ready and waiting
    before: ^your <noun>_
    after: _(?:at|in) (?:⟦name|the (?!queue))
    when: -asks -upset
  - from: is ready
    own: is good to go | is ready and waiting | is all set
    before: ^your <noun>_
    after: $
    when: calm -asks
  - any: ready for collection | ready to collect | ready for pickup | ready to pick up
    when: -grave
    before: (?:is|are|be|'s)_
    after: $|,|_(?:at|from|on|in|by)_
  - from: is sold out
    own: is all sold out | has sold out
    after: $|,
    when: -asks
  - from: (?P<x>is|are) currently (?P<y>closed|unavailable|out of stock|busy|offline|down|full)
    into: '{x} {y} at the moment | {x} {y} right now'
    own: '{x} {y} at present | {x} presently {y}'
    after: $
  - from: closed
    own: shut
    before: (?:we are|we're|(?:shop|store|office|branch|pool|gym|museum) (?:is|will be))_
    after: _(?:on|for|until|today|⟦)
  - from: will
    own: is set to | is due to | is going to | is gonna | is scheduled to
    before: ^(?:your|the) (?:[\w⟦⟧]+ ){0,2}(?:plan|subscription|membership|policy|contract|trial|class|session|event)_
    after: _(?:renew|end|start|begin|expire) (?:on|at|in) ⟦
    when: -asks
  - from: will be
    own: is going to be | is gonna be | comes to
    before: ^(?:your|the) total_
    after: _⟦money
  - from: it depends on
    into: that depends on
    own: it all depends on | it comes down to | that will depend on | it hinges on
    before: ^
  - from: was (?P<x>issued|sent|placed|processed|approved|cancell?ed|declined|delivered)
    own: got {x}
    shown: \bgot \w+ed\b
    before: ^(?:your|the) <noun>_
  - from: was sent
    into: was sent out
    before: ^(?:your|the) (?:refund|<thing>)_
    after: _(?:on_)?<when>
    when: -asks
  - from: was (?:sent|issued)
    own: went out
    before: '^(?:your|the) (?:\w+ )?(?:refund|payment|letter|email|invoice|order)(?: of ⟦money\d⟧)?_'
    after: _(?:on )?<when>
  - from: has not arrived | hasn't arrived
    any: has not reached you
    own: hasn't turned up | hasn't shown up | hasn't landed
    before: ^if (?:it|your <noun>|the <noun>)_
    after: _(?:by|within|in|after)_|,
  - from: did not go through
    own: was unsuccessful | was not successful
    before: (?:payment|transaction|transfer)_
  - from: was unsuccessful | was not successful | failed
    any: did not go through
    before: ^(?:your|the) (?:payment|transaction|transfer)_
    after: $|,
  - any: was successful | went through
    own: has gone through | went through just fine
    before: ^(?:your|the) (?:payment|transaction|transfer)_
    after: $|,
  - from: do not offer
    own: do not provide
    before: ^we_
    after: _(?!that|this|it|any)\w
    when: -asks
  - from: until
    own: until such time as | till
    before: \bnot\b.*_|n't .*_
    after: _(?:you|we|it|they)_
  - from: in the queue
    own: in line
    before: (?:number|⟦\w+⟧|next)_
    after: $|,
  - from: (?:your|the) (?P<x><noun>) (?:is|are)
    own: '{x}:'
    shown: <labels>|<terse>
    before: ^
    after: _⟦(?:money|number|term|plural|time|date|link)\d⟧$
    when: -asks
  - from: (?:your|the|that|this) (?P<x><noun>) (?:is|are)
    own: '{x}'
    shown: <terse>
    before: ^
    after: _(?:confirmed|booked|ready|out of stock|unavailable|sold out|due|delayed|cancell?ed|not available|active)\b
    when: -asks simple
  - from: I have (?P<x>sent|added|updated|booked|cancell?ed|removed|saved|emailed|changed|moved|created|found)
    own: '{x} | just {x}'
    shown: (?m)(?:^|[.!,:] )(?:just )?(?:sent|added|updated|booked|cancell?ed|removed|moved|found) (?:it|you|your|the|a|that)\b
    before: ^
    after: _(?:you|your|it|that|a|an|all)\b(?!.*⟦date)
    when: -asks simple
  - from: I am (?P<x>connecting|transferring|checking|sending|looking|passing)
    own: '{x}'
    shown: (?m)(?:^|[.!,:] )(?:connecting|transferring|checking|sending|looking|passing|putting) (?:you|it|that|your|now|into)\b|<terse>
    before: ^
    when: -asks simple
  - from: I (?P<x>cannot|can't|could not|couldn't)
    own: '{x}'
    shown: (?m)(?:^|[.!,:] )(?:can't|cannot|couldn't) (?!be\b|wait)\w
    before: ^
    after: _(?:find|see|help|process)\b
    when: -asks simple -upset
  - from: (?P<x><contractible>) is
    own: '{x}''s'
    shown: <contracts>
    before: ^(?:your|the|that|this) (?:\w+ )?
    after: _(?!not\b|\w+ed\b)[a-z]|_(?:booked|confirmed)
    when: -asks
  - from: (?P<x><contractible>) has been
    own: '{x}''s been'
    shown: <contracts>
    before: ^(?:your|the|that|this) (?:\w+ )?
    when: -asks
  - from: ', so'
    own: ', and so | ; therefore, | ; accordingly, | ; as a result,'
    before: ^(?!if\b|.*\b(?:sorry|okay)\b)(?:\S+ ){3,}\S+
    after: _(?:it|we|I|you|they|there) (?:is|are|was|were|cannot|has|have)\b
    when: -asks
  - from: if
    own: in the event that
    before: ^
    after: _(?:it|the|your|there) [^,]*\b(?:not|fails?|is late|is lost|is damaged)\b[^,]*,
  - from: while
    own: whilst
    after: _(?:I|we|you)_
  - from: about
    own: regarding
    before: (?:questions?|information|enquiry|inquiry|email|update)_
    after: _(?:your|the|this|our)_
  - any: for now | for the moment
    own: for the time being
    before: (?<!bye )
    after: $|,
  - any: in advance | ahead of time
    own: beforehand
    before: (?:book|order|pay|reserve|know)_
    after: $|,
  - any: each | every
    before: (?<!(?:of|one|other|single|and) )
    after: _(?:day|week|month|year|morning|evening|time)\b
  - any: whole | entire
    before: (?:the|your)_
    after: _(?:order|amount|booking|stay|trip|day|week|family|process)\b
  - any: I am not sure | I am not certain
    own: I'm not too sure | I'm not quite sure
    before: <clause>
    after: _(?:what|how|I|if|which|about)\b
  - any: I would love to | I would like to
    before: <clause>
    after: _(?:know|hear|learn)\b
    when: calm -asks
  - from: I want to
    any: I would like to
    before: <clause>
    after: _(?:know|ask|hear|make sure|help|show|tell|check|thank|give)\b
  - any: talk about | discuss
    own: chat about
    before: (?:to|will|'ll|can|let's|let us)_
    after: _(?:your|the|this|that|it|how|what)\b
  - from: try to
    own: do try to | try and
    shown: \b(?:do try|try and)\b
    before: ^
  - any: see you soon | see you again soon
    own: talk soon | catch you soon | see ya soon
    before: ^
    after: $
  - any: good luck | best of luck
    before: ^
    after: $|,|_with_
  - from: (?:thanks|thank you) for your (?P<x>patience|feedback|time|understanding|help)
    own: I appreciate your {x} | I really appreciate your {x} | I am grateful for your {x}
    before: ^
    after: $
  - any: can be contacted | can be reached
  - from: can be viewed
    into: can be found
    after: _(?:at|in|on|under)_
  - from: these are
    into: here are
    before: ^
    after: _(?:your|the|some|our)_.*(?::|options|results)
  - from: the following are
    into: here are
    before: ^
  - any: stay for free | stay free of charge
  - from: is
    into: stands at
    before: ^(?:your|the) (?:\w+ )?balance (?:for|on|of|in) [^,]*_
    after: _⟦(?:money|slot)
  - from: located
    own: situated
    before: (?:is|are)_
  - from: (?P<x>is|are) located
    into: '{x}'
    before: ^(?:the|our|we)\b[^,]*
    after: _(?:at|in|on|next to|near|opposite)_
  - from: we offer
    own: we have | we provide | we've got
    shown: '\bwe(?: provide|''ve got)\b'
    before: <clause>
    after: _(?:a|an|several|many|⟦plural)\b
    when: -asks
  - any: a wide range of | a wide variety of
  - from: many
    any: lots of | plenty of
    before: (?:are|have|has|offers?|with)_
    after: _(?!more|of|other)\w
    when: -asks -negated
  - from: we are open
    own: our doors are open | you'll find us open
    before: ^
    after: _(?:from|until|on|every|daily|⟦)
    when: -asks
  - any: every day | daily
    before: (?:open|served|available|runs|⟦time\d⟧)_
    after: $|,|_from_
  - from: (?P<x>is|are) available
    own: '{x} on offer'
    before: (?:options?|sizes?|colou?rs?|plans?)_
    after: $
    when: -asks
  - from: (?P<x>will be|are|is) charged
    own: '{x} billed'
    before: (?:you|it)_
  - from: ', but'
    own: . But
    shown: \. but\b|\. this (?:is because|means|includes)
    before: ^(?!.*(?:sorry|apolog|not only|\bif\b))(?:\S+ ){3,}\S+
    after: _(?:it|we|I|the|you|your|they|there)_
    when: -asks
  - from: ',? because'
    own: . This is because | . That is because
    shown: (?:this is|that is|that's) because
    before: ^(?!.*\b(?:not|no|if|only|never)\b|.*n't)(?:\S+ ){2,}\S+
    after: _(?:it|we|I|the|you|your|they|there|another|a)_[^,]*$
    when: -asks
  - from: ', so'
    own: . This means | , which means
    shown: (?:this|which) means
    before: ^(?!if\b|.*\b(?:sorry|okay)\b)(?:\S+ ){3,}\S+
    after: _(?:it|we|you|they|there) (?:cannot|can't|will|won't|need|do not|don't)\b
    when: -asks
  - from: you can
    own: you can simply | you can just
    shown: \b(?:simply|just) (?:open|go|use|tap|pop|head|enter|choose|send|let|tell)\b
    before: <clause>
    after: _(?:tap|click|reply|type|use|head|go to|call|ask)\b
    when: light -asks -negated
  - any: trouble | difficulty
    before: (?:having|have) (?:any )?
    after: _\w+ing\b

  # Plain words and formal ones
  - from: allows you to | enables you to
    any: lets you
    own: allows you to
    after: _(?!\w+ly\b)\w
  - from: allow you to | enable you to
    into: let you
    before: (?:will|would|they|which|that|these)_
  - from: various
    any: a variety of | a range of
    before: (?:have|has|offers?|provides?|for|from|with|in|on|are|includes?)_
    after: _(?!other)\w
  - any: offer | provide
    before: ^we (?:also |currently |can )?
    after: _(?!you\b|them\b|our\b|.*\bwith\b)\w
    when: -asks
  - any: offers | provides
    before: ^⟦name\d⟧_(?:also_)?
    after: _(?!you\b|them\b|our\b|that\b|to\b|for\b|are\b|.*\bwith\b)[\w⟦]
    when: -asks
  - from: require
    any: need
    own: require
    before: '<clause>(?:I|we|you)(?: will|''ll| also)?_'
    after: _(?:a|an|the|your|some)_
  - from: utili[sz]e | make use of
    into: use
    after: _<determiner>_
  - from: obtain
    into: get
    before: (?:can|to|may|must|will|please)_
    after: _(?:a|an|the|your|more)_
  - from: modify
    into: change
    before: (?:can|to|or|may|please|and)_
    after: _(?:a|an|the|your|it|this|that)\b
  - from: attempt to
    into: try to
    before: (?:will|'ll|please|not|n't|can)_
  - from: wish to
    into: want to | would like to
    before: \b(?:you|I|we|they|who)_
    when: -asks
  - from: via
    into: through
    after: _(?:the|our|your) (?:[\w⟦⟧]+ ){0,2}(?:app|website|portal|link|form|dashboard)\b
  - from: regarding | concerning
    into: about
    before: (?:questions?|information|details|quer(?:y|ies)|enquir(?:y|ies)|updates?|anything)_
  - from: queries
    into: questions
    before: (?:any|your|more|further|other)_
    after: $|,|_(?:about|regarding|related)_
  - from: is required to
    into: needs to | has to
    before: ^(?:the|each|every|a|an) (?:\w+ )?(?:customer|applicant|guest|driver|student|employee|member|user)_
  - from: are required to
    into: need to | have to
    before: ^(?:all )?(?:you|customers|applicants|guests|drivers|students|employees|members|users|passengers)_
    when: -asks
  - any: essential | crucial | vital
    before: (?:is|are)_
    after: _(?:for|to|that)_
  - any: you have selected | you have chosen
    own: you have picked | you have gone for
    after: _(?:⟦|the\b|a\b|an\b)
    when: -asks
  - any: has a rating of | is rated
    after: _⟦(?:number|slot)\d⟧(?:$|,|_and_|_stars)
    when: -asks
  - from: is equipped with
    into: has | comes with
  - from: an additional
    into: another | a further
    after: _<amount>
  - any: view | see
    before: '(?:can(?: also| easily)?|like to|want to)_'
    after: _(?:your|the|all|our) (?:[\w-]+ ){0,2}(?:history|balance|statements?|details|orders?|list|menu|status|options|bookings?)\b
  - from: check out
    into: take a look at | have a look at
    before: <clause>|(?:please|can|just)_
    after: _(?:⟦link|(?:our|this|these) )
  - from: refer to
    into: see | take a look at
    before: ^|(?:please|can|kindly)_
    after: _(?:⟦link|(?:the|our|this|your) )
  - from: click on
    into: click
    after: _(?:⟦term|(?:the|this) (?:[\w⟦⟧]+ ){0,2}(?:link|button|icon|tab)\b)
  - from: I sent
    into: I have sent
    before: ^
    after: _(?:you )?(?:a|an|the) (?!.*(?:⟦(?:date|time)|\b(?:ago|yesterday|earlier|last|when)\b))
    when: -asks
  - from: below (?P<x>is|are)
    into: here {x}
    before: ^
    after: _(?:the|your|a|some|our)_
  - any: I can also help you with | I can also help with | I can also assist you with
    before: <clause>
    when: -asks
  - any: currently | at the moment | right now
    own: at present
    before: ^
    after: ',?_(?:I|we|you|there|the|our|your)_'
  - from: you (?:have|need) to
    into: you will need to
    before: ^to [^,]{1,80}_
    after: _<verb>\b
    when: -asks

  # Dialect
  - from: you
    own: ye
    dialect: true
    before: ^|(?<!thank)_
    after: $|[ ,]
  - from: you(?P<x>'ll|'ve|'re|'d)
    own: ye{x}
    dialect: true
  - from: your
    own: yer | ur
    dialect: true
  - from: you
    own: u
    shown: (?<![\w/-])u (?:can|want|need|are|have|get|wanna)\b
    dialect: true
    after: $|[ ,]
  - from: you
    own: ya
    before: (?:for|help|to|with|see|send|get|let)_
    after: $
    when: calm
  - from: you
    own: y'all
    before: (?:for|help|would|can|if)_
    after: $|[ ,]
    when: calm
  - from: is | are
    own: be
    shown: (?m)\b(?<!(?:will|would|can|may) )(?:ye|yer \w+) be\b|(?:^|[.!,] )(?:there|what|that|it) be\b
    before: ^(?:(?:your|the|our|that|this) <noun>|what|there|that|it|we|they)_
    after: _(?!not\b|being\b)\w| ⟦
    when: calm
  - from: (?P<x>(?:look|wait|go|com|head|check|send|ship|sail|do|say|try|work|runn|gett|lett))ing
    own: '{x}in'''
    shown: \w{2}in'(?!\w)
    dialect: true
    before: (?:am|is|are|'m|'s|'re|be|you|for)_
  - from: though
    own: tho
    dialect: true
  - from: small | little
    own: wee
    before: _a_
    after: _(?:fee|charge|bit|while|delay|deposit)\b
