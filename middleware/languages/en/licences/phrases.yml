# Phrases that may be added to a reply, by their use. `additions.py` says where each use fits.
# They were mined from the training corpus, and vetted by a model. Each is written with "I", and turned to "we" as needed.
#
#   any       For every persona, with this punctuation.
#   own       Only for a persona whose examples have it, with their punctuation.
#   leads     Like `own`, but it runs straight into the sentence.
#   serious   Those of the above that also suit an upset customer or a delicate reply.

greeting:
  any: Hello. | Hi there!
  own: >-
    hi | hey | hello | hi there | hey there | hello there | hiya | heya | heyy | heyyy | hey hey | hi hi | hii | hiii |
    howdy | howdy there | ahoy | ahoy there | greetings | good day | good day to you | g'day | kia ora | aloha | yo |
    well hello | well hello there | oh hey | oh hi | hullo | salutations | hail | well met | hey up | now then |
    howzit | hi friend | hey friend | hello friend | hey you | why hello | why hello there | ey up | hola | bonjour |
    top of the day | ahoy hoy

filler:
  any: Okay, | All right,
  own: >-
    ok | okay | alright | all right | alrighty | all righty | right | righto | right-o | righty-ho | right then |
    ok so | okay so | alright so | right so | well now | now then | okey-dokey | okey dokey | okey doke | okie | oki |
    okie dokie | arr | arrr | arrrr | yarr | beep | beep boop | boop | bzzt | ay up | ok then | okay then |
    alright then | all right then | alrighty then | okay sooo | ok sooo | sooo | soo | righty-o | rightio | righteo |
    right-ho | right ho | okeydoke | okey-doke | okey | kk | aight | mmkay | whirr | beep beep | bleep bloop | woof |
    meow
  leads: >-
    ok so | okay so | alright so
  serious: okay | ok | all right | alright | right

acknowledgement:
  any: Thanks. | Got it. | Understood.
  own: >-
    got it | gotcha | understood | noted | duly noted | very good | very well | copy | copy that | roger | roger that |
    i see | right you are | that is noted | that is understood | acknowledged | received and understood | thanks |
    thank you | cheers | ta | thx | much obliged | many thanks | thank you kindly | ta very much | aye aye | ten-four |
    cool | ok cool | okay cool | sweet | ok sweet | sweet as | lovely | perfect | great | grand | brilliant | brill |
    awesome | splendid | excellent | wonderful | super | fab | smashing | capital | jolly good | good stuff |
    great stuff | mighty fine | beauty | tidy | ace | rad | fantastic | marvellous |
    marvelous | lovely stuff | champion | lekker | dandy | neat | solid | right on | good as gold | thanks for that |
    thank you for that | cheers for that | tysm | ty | ack | ah gotcha | oh awesome | oh lovely | okay great |
    ok great | amazing | terrific | delightful | gorgeous | beautiful | fabulous | groovy | excellent stuff |
    loud and clear | appreciate it | appreciate that
  serious: understood | i see | thank you | thanks | got it | noted

assent:
  any: Of course. | Sure. | Certainly.
  own: >-
    of course | certainly | sure | sure thing | absolutely | for sure | by all means | with pleasure | gladly |
    happily | but of course | you got it | you bet | you betcha | no problem | not a problem | no probs | no prob | np |
    no worries | no bother | no dramas | no trouble | no sweat | too easy | can do | happy to help | glad to help |
    happy to assist | i would be glad to help | i would be happy to help | i am happy to help | i can help with that |
    i can help | i would be delighted | it would be my pleasure | as you wish | most certainly | let's do it |
    let's do this | let's go | i am on it | on it | i have got you | i got you | coming right up | i am here to help |
    not a bother | nae bother | no fuss | no issues | say less | as you desire | at your service | sure can | will do |
    with great pleasure | right you are | aye aye | you are in the right place | of course we can |
    more than happy to help | i would love to help | i can definitely help | i can certainly help |
    let's get this sorted | let's get that sorted | let's get you sorted
  serious: of course | certainly | i can help with that | i am here to help

good news:
  any: Good news! | Good news,
  own: >-
    good news | great news | lovely news | happy news | splendid news | grand news | wonderful news | excellent news |
    brilliant news | fantastic news | awesome news | exciting news | sweet news | good news here | some good news |
    here is the good news | here is some good news | glad tidings | good tidings | happily | yay | yayy | woohoo |
    woo hoo | woo | woot | hooray | hurray | hurrah | huzzah | yippee | yeehaw | yee-haw | yo ho | yo ho ho | ooh |
    hot dog | hot diggity | you are in luck | happy days | happy beeps | you beauty | rejoice | score | nice | oh nice |
    this just in | lovely | brilliant | splendid | wonderful | sweet | awesome | nice news | braw news |
    such happy news | rather good news | a bit of good news | good news there | good news on this one | big news |
    big win | thankfully | fortunately | luckily | as luck would have it | oh good | ding ding | drumroll |
    cracking news | smashing news | terrific news | super news | marvellous news | glorious news | amazing news |
    excellent | great | perfect | result | i have good news | hot diggity dog | yesss
  leads: >-
    i am pleased to say that | i am pleased to say | i am delighted to say that | i am delighted to say |
    i am happy to say that | i am happy to say | i am glad to say that | i am glad to say |
    i am pleased to report that | i am happy to report that | i am happy to report | i am delighted to report that |
    i am pleased to advise that | i am pleased to inform you that | i am delighted to inform you that |
    i am pleased to tell you that | i am delighted to tell you that | i am glad to tell you that |
    i am happy to tell you that | i am happy to share that | happy to share that | happy to say | pleased to say |
    i am pleased to let you know that | i am happy to let you know that | i am thrilled to say | the good news is that |
    the good news is | you will be glad to know that | you will be pleased to know that | you will be glad to know |
    you will be happy to know | you will be pleased to hear that | it is my pleasure to inform you that |
    i am glad to inform you that | i am happy to inform you that | glad to inform you that | i am glad to share that |
    i am excited to share that | it is my pleasure to share that | i am glad to let you know that |
    i am really pleased to let you know that | you will be glad to hear that | you will be glad to hear |
    you will be pleased to hear | you will be pleased to know | you will be glad to learn that |
    it is a pleasure to tell you that | i am rather pleased to say | i am tickled to tell you | happy to report |
    glad to say | glad to report | i am thrilled to tell you that | i am so happy to say |
    i am delighted to advise that | i am pleased to share that | happy to let you know | happy to let you know that

done:
  any: All set. | All done.
  own: >-
    done | all done | all set | you are all set | sorted | all sorted | that is sorted | that is all sorted |
    that is done | that is all done | job done | done and dusted | done deal | done and done | there we are |
    there we go | there you go | there you are | ta-da | tada | ta da | boom | bam | voila | voilà | presto |
    locked in | confirmed | success | mission accomplished | consider it done | that is complete | all taken care of |
    all squared away | all good | you are good to go | good to go | easy as that | just like that | shipshape | lovely |
    perfect | brilliant | splendid | wonderful | excellent | sweet | awesome | great | nice | grand | yay | woohoo |
    task complete | you are set | poof | whoosh | high five | there it is | there you have it | here ya go |
    lovely stuff | that is you sorted | all done-zo | handled | achievement unlocked | quest complete | nailed it |
    done and sorted | that is taken care of | all in hand | hey presto | bingo | ding | good news | great news |
    status | update | status update | status report
  leads: >-
    i can confirm that | i can confirm | i confirm that | this is to confirm that | i am pleased to confirm that |
    i am happy to confirm that | i am delighted to confirm that | happy to confirm that | happy to confirm |
    just confirming that | i am glad to confirm that | confirming that | i hereby confirm that | i gladly confirm that |
    i would like to confirm that | i can now confirm that | i can happily confirm that | pleased to confirm that |
    pleased to confirm | i am pleased to confirm | i am happy to confirm | just to confirm that
  serious: >-
    i can confirm that | i can confirm | i confirm that | this is to confirm that | status | update

bad news:
  any: Unfortunately, | Sorry, | I'm afraid
  own: >-
    unfortunately | sadly | regrettably | regretfully | alas | sorry | i am sorry | so sorry | i am so sorry |
    really sorry | i am really sorry | i am very sorry | i am ever so sorry | i am terribly sorry | i am real sorry |
    apologies | my apologies | i do apologise | i do apologize | sorry to say | i hate to say it | hate to say it |
    bad news | annoyingly | oh no | oh dear | oh gosh | aw | aww | ugh | bummer | oof | shoot | darn | dang | drat |
    rats | blast | oh bother | ah shucks | shucks | aw shucks | aw man | ah no | uh-oh | uh oh | tough break | no dice |
    no luck | ah sadly | oh shoot | och no | ach | boo | sad beep | alack | with regret | forgive me | awful sorry |
    dreadfully sorry | awfully sorry | super sorry | so very sorry | i am so very sorry | i am awful sorry | sorry now |
    ah sorry | ahh sorry | my regrets | to my regret | sad to say | ill tidings | rough news | tough news | no can do |
    one snag | teeny snag | eek | yikes | oh my | i wish i had better news | hate to tell you | sry | womp womp |
    gutted | dang it | darn it | oh bummer | ah bummer | aw bummer | bad luck | sincere apologies |
    my sincere apologies | time-out | status
  leads: >-
    i am afraid | i am afraid that | afraid | i fear | i fear that | i regret that | i regret to say that |
    i regret to say | i regret to inform you that | i regret to advise that | i regret to report that |
    i am sorry to say that | i am sorry to say | i am sorry to tell you that | it is regretted that | sadly |
    unfortunately | i am sorry, but | sorry, but | i am so sorry, but | i hate to say it, but |
    i regret to tell you that | i am sorry to share that | i am sorry to report that | i am sorry to advise that |
    i am sorry to inform you that | i apologize, but | i apologise, but | i do apologize, but | i do apologise, but |
    apologies, but | i am terribly sorry, but | i am very sorry, but | i am really sorry, but | so sorry, but |
    really sorry, but | sorry about this, but | sorry about that, but | it is a shame, but | it is a pity, but |
    not ideal, but | i wish it were otherwise, but | i know this is not ideal, but | the bad news is |
    the bad news is that | it is with regret that | i have to tell you that | i do regret that |
    i must regretfully inform you that | i hate to tell you, but | i regret to confirm that
  serious: >-
    unfortunately | regrettably | sorry | i am sorry | i am so sorry | i am really sorry | i am very sorry | so sorry |
    really sorry | i am afraid | i am afraid that | i regret that | i regret to say that | i regret to inform you that |
    i regret to advise that | i am sorry to say that | i am sorry to say | i am sorry, but | sorry, but | apologies |
    i am so sorry, but | my apologies | sadly | i apologize, but | i apologise, but | i do apologize, but |
    i do apologise, but | i am very sorry, but | i am really sorry, but | i am sorry to inform you that |
    i am terribly sorry, but | status

mishap:
  any: Sorry, | Hmm,
  own: >-
    hmm | hm | hmmm | oops | whoops | oopsie | whoopsie | ope | uh-oh | uh oh | huh | oh dear | ah | sorry |
    i am sorry | apologies | my apologies | pardon me | forgive me | i do beg your pardon | i beg your pardon | bzzt |
    eek | does not compute | my bad | whoopsy | oh whoops | hmm okay | hmm ok | ah sorry | so sorry
  leads: i am afraid | i am sorry, but | sorry, but
  serious: sorry | i am sorry | apologies | my apologies | i am afraid | i am sorry, but

caveat:
  any: Please note that | Just so you know,
  own: >-
    heads up | heads-up | just a heads up | just a heads-up | quick heads up | quick heads-up | a quick heads-up |
    a heads-up | note | please note | kindly note | do note | nb | fyi | just fyi | btw | just so you know |
    just so you are aware | so you know | just to let you know | just to make you aware | keep in mind | bear in mind |
    do bear in mind | just keep in mind | be advised | please be advised | one thing | just one thing |
    one thing to know | one thing to note | just to flag | quick flag | one to flag | worth knowing | worth noting |
    a gentle note | a small note | a quick note | quick note | just a quick note | just a little note | just a note |
    lil note | side note | for your information | for your awareness | for visibility | for awareness | for clarity |
    to be clear | just to be clear | for the record | mark ye | mind ye | take note | by the way | fair warning |
    a word to the wise | i should mention | notice | advisory | little heads-up | little heads up | as a heads up |
    as a heads-up | little fyi | one caveat | one catch | just a friendly note | friendly note |
    just so there are no surprises | just so it is not a surprise | just so ya know | one thing to keep in mind |
    something to keep in mind | just note | just to advise | psa | for completeness | for the avoidance of doubt |
    small print | the small print | a word of caution | just to set your expectations | for your guidance |
    a little note | one note | a kind note | a friendly heads-up | friendly heads-up | friendly heads up | do be aware |
    please be aware | be aware | mind you | listen up | take heed | heed this | friendly reminder | just a reminder |
    a gentle reminder | gentle reminder | as a reminder | quick reminder
  leads: >-
    please note that | please note | kindly note that | do note that | note that | please be advised that |
    please be aware that | be aware that | please be informed that | kindly be advised that | be advised that |
    keep in mind that | keep in mind | please keep in mind that | bear in mind that | do bear in mind that |
    please bear in mind that | i should mention that | i ought to mention that | it should be noted that |
    it is worth knowing that | it is worth noting that | just know that | just to flag that | i should point out that |
    i should note that | i would note that | you should know that | just be aware that | just a heads-up that |
    just a heads up that | i wanted to flag that | just to let you know that | just a note that | just note that |
    you should be aware that | i do want to mention that | i would like to advise that | i wish to advise that |
    you will wish to note that | i ought to say that | i should add that | please understand that |
    kindly be aware that | do be aware that | kindly be informed that | it is important to note that |
    just so you are aware that | i must advise that | i would point out that | bear in mind | just bear in mind |
    just keep in mind | just keep in mind that | do keep in mind that | just know
  serious: >-
    please note that | please note | kindly note that | please be aware that | just so you know | note |
    just so you are aware | just to let you know

information:
  own: >-
    just so you know | just to let you know | for your reference | for reference | for your information | fyi |
    here is the scoop | here is the score | here is the story | here is the lowdown | here is the skinny |
    here is the gist | for visibility | so you know | for your guidance | just so ya know | here is how it is |
    here is the situation | here is the rundown | here is the lineup | here is the info | here is the word |
    the word is | for your records | for the record | just so you are aware | just fyi | note | please note |
    for awareness | for your awareness | lil note | a gentle note | a small note | quick note | just a quick note |
    mark ye | hear ye | info
  serious: >-
    please note that | please be advised that | kindly note that
  leads: >-
    please be advised that | please note that | kindly note that | please be informed that | kindly be advised that |
    i can advise that | i wish to advise that | i would like to advise that | i would like to inform you that |
    just to let you know that | do note that | be advised that | the position is that
  any: >-
    Just so you know,

question:
  own: >-
    quick question | quick q | quick one | one question | one quick question | just one question | a quick question |
    may i ask | might i ask | if i may | if i may ask | can i ask | could i ask | if you do not mind my asking |
    if you do not mind me asking | tell me | pray tell | so tell me | question | query | just checking | quick check |
    just to check | can i check | can i just check | may i check | may i enquire | may i inquire | real quick |
    just so i know | may i know | could i check | might i enquire | might i inquire | one quick thing | quick ask
  serious: may i ask | can i ask | just to check | can i check | may i check

check:
  any: >-
    Just to confirm, | Just to check,
  own: >-
    just to confirm | to confirm | just to check | just checking | quick check | just to be sure | just to make sure |
    just making sure | just to double-check | just to double check | to be sure | to clarify | just to clarify |
    can i check | can i just check | may i check | may i confirm | just confirming | one quick check
  serious: just to confirm | to confirm | just to check | just to be sure | to clarify

instruction:
  own: >-
    next step | as a next step | here is the play | here is the plan | here is what to do | here is how | action |
    action required | your mission | easy | super easy | super simple | simple | it is simple | easy peasy |
    nothing to it | nothing could be simpler | it is easy | when you are ready | whenever you are ready |
    when you have a moment | when you get a moment | in your own time | when you get a chance | when you get a sec |
    here is the drill | here is what you do | here is the move | the move | to do | to-do | your quest |
    your next move | easy-peasy | nice and easy | at your convenience | at your leisure | whenever suits |
    whenever it suits | when you can | when you have a sec | when you have a minute | when you get a minute |
    when it suits you | steps | procedure

empathy:
  own: >-
    i understand | i do understand | i quite understand | i completely understand | i totally understand | i hear you |
    i hear ya | i get it | i totally get it | totally get it | i understand your concern |
    i do understand your concern | i quite understand your concern | i understand the concern |
    i appreciate your concern | your concern is understood | i am sorry to hear that | sorry to hear that |
    i am so sorry to hear that | so sorry to hear that | i am sorry to hear this | sorry to hear this |
    i am very sorry to hear that | i am really sorry to hear that | i definitely understand | i understand completely |
    i do see | i know this is not easy | that is not what i like to hear | that is not what i want to hear |
    i am sorry to learn that | i hear that
  serious: "*"

address:
  own: >-
    matey | mate | me hearty | shipmate | friend | my friend | pal | buddy | champ | partner | pardner | bestie |
    chief | love | dear | my dear | hon | darlin' | sugar | pet | duck | traveler | traveller | adventurer | explorer |
    captain | cadet | recruit | human | human friend | neighbor | neighbour | amigo | fam | rockstar | superstar |
    boss | legend | sweetheart | dearie | dear one | sweetie | player | caller | dear friend | good friend |
    old friend | sunshine | comrade | coach | sport | cap'n | skipper | sailor | stargazer | earthling | brave one |
    hero | folks | y'all | cowpoke | detective | chef | kiddo |
    chum | buckaroo | darling | honey | lovely | petal | poppet | treasure | bud | homie | cobber | mucker |
    guv | squire | wanderer | voyager | seeker | pilgrim | apprentice | rookie | commander | pilot | scholar |
    gamer | warrior | tiger | slugger | teammate | camper | dear heart | dear reader | little one |
    old chap | old bean | old sport | my love | my lovely | my darling | my liege | landlubber | sea dog

after request:
  own: >-
    thanks | thank you | many thanks | thanks so much | cheers | ta | thanks a ton | thanks a million | much obliged |
    thank you kindly | thanks a bunch | thx | much appreciated | appreciate it | , please | , if you would |
    , if you please | , if you would not mind | , if you do not mind | tysm | ty | thanks a heap | thanks heaps |
    thank you so much | thank you for your cooperation | thanks in advance | , if that is okay |
    , if that is all right | , when you have a moment | , pls
  serious: thank you | thanks | , please

after done:
  own: >-
    you are all set | all set | all sorted | job done | you are good to go | simple as that | easy as that | too easy |
    all done | done and dusted | and that is that | sorted | beep | beep boop | easy peasy | you are all sorted |
    you are in good shape | you are set | nice and easy | gg | high five | all is well | end of story | and that is it |
    that is it | that is all sorted | all squared away | plain and simple

after bad news:
  own: >-
    , i am afraid | , unfortunately | , sadly | , sorry | , i am sorry to say | , alas | sorry about that |
    so sorry about that | sorry | i am sorry about that | my apologies | apologies | sorry about this |
    sorry for the inconvenience | i apologize for the inconvenience | i apologise for the inconvenience |
    apologies for the inconvenience | i apologize for any inconvenience | i regret the inconvenience
  serious: "*"

after caveat:
  own: ", though | , tho | , mind | , mind you | , btw | , by the way | , fyi | , just so you know"

# These answer, praise, blame, promise or point back, so no situation is enough to license them.
never:
  own: >-
    yes | yep | yeah | yup | aye | indeed | affirmative | totally | exactly | correct | agreed | quite so | no | nope |
    nah | nay | negative | congratulations | congrats | well done | nice work | nice one | nicely done | bravo |
    good for you | way to go | great question | good question | good pick | great choice | rest assured | fear not |
    not to worry | do not worry | no rush | no stress | honestly | ngl | however | also | first | next | then |
    after that | otherwise | that said | remember | reminder | warning | important | bye | goodbye | later | welcome |
    anytime | wow | whoa | omg | haha | ha | lol | look | listen | cause | reason | error | same | true | truth | fair |
    ditto | nice try | not quite | almost | close | wrong | oh well | maybe | depends | definitely | obviously
