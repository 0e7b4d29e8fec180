# German. docs/languages.md explains each list and the shorthands. The lists are model-written.
name: German
other_names: deu, ger, german, deutsch
measured: true

facts:
  months: januar, jänner, februar, märz, april, mai, juni, juli, august, september, oktober, november, dezember
  weekdays: (montag|dienstag|mittwoch|donnerstag|freitag|samstag|sonnabend|sonntag)s?
  date_joiners: den, dem, der
  clock: uhr
  currencies: euro, eur, cent, franken, chf, dollar, usd
  units: sekunden?, minuten?, stunden?, (werk|arbeits|kalender)?tag(e|en)?, wochen?, monat(e|en)?, jahr(e|en)?, nächte, nacht, punkten?,
    personen, prozent, stück, kilo, kg, g, km, m, cm, l, ml, [kmgt]b, mbit/s, kwh
  titles: Herrn?, Frau, Dr, Prof
  exact_words: heute, (vor)?gestern, übermorgen, (?<!guten |heute |am )morgen, mitternacht, zwei, drei, vier, fünf, sechs, sieben, acht, neun,
    zehn, elf, zwölf, vierzehn, zwanzig, dreißig, fünfzig, hundert, tausend(?! dank), hälfte, doppelt*
  to_type: mit, schreib*, tipp*, sende
  # Nouns that often stand without an article, where a name could.
  not_names: sie, ihnen, ihre?[mnrs]?, du, dir, dich, deine?[mnrs]?, ok, *(ung|ungen|heit|keit|schaft|tion|tionen|nis|karte|nummer|adresse|zeit|kosten),
    kürze, hause, ruhe, fragen?, bedarf, problemen?, erhalt, eingang, ablauf, wunsch, rechnung, vorrat, lager, höhe, verzug, kraft, beginn, ende,
    anfang, mitte, geld, bescheid, dank, freude, vergnügen, sicherheit, e-mails?, post, tag, zugriff, zugang, hilfe, kunden?, kundin, gast, uhr, euro,
    prozent, rabatt, guthaben, gebühren, versand, kontakt, verfügung, ankunft, abreise, abschluss, arbeit, betrieb, verbindung, bar, spaß, anspruch, auftrag, empfang, sicht, frage,
    (montag|dienstag|mittwoch|donnerstag|freitag|samstag|sonntag)*, (werk)?tag(e|en), minuten, stunden, wochen, monaten?, jahren?
  names_after: nach, in, aus, bei, von, mit, an, ab, über, für, hallo, danke, heißt, heiße, tarif, paket, filiale

address:
  du:
    sure: du, dich, dir, deine?[mnrs]?, kannst, hast, bist, musst, möchtest, willst, ^(bitte )?(gib|schick|sag|schau|versuch|klick|prüf|nimm|melde dich)
  Sie:
    sure: (?<!^)Sie, Ihnen, (?<!^)Ihre?[mnrs]?, Sie (*en|sind)
    likely: Ihre?[mnrs]?

meaning:
  small_talk: hallo, hi, hey, moin, servus, guten (tag|morgen|abend), also, na, nun, so, tja, okay, ok, gut, sehr gut, alles (klar|gut), übrigens,
    achtung, (kurze|kleine)r? (info|hinweis|frage|tipp|haken), zur info(rmation)?, wichtig, erledigt, fertig, geschafft, super, prima, klasse, perfekt,
    toll, top, cool, wunderbar, ausgezeichnet, juhu, (gute|tolle|schlechte) (nachricht(en)?|neuigkeiten|news), (herzlichen )?glückwunsch, verstanden,
    (das )?verstehe( ich)?, ich verstehe (deinen|ihren) (ärger|frust|unmut), in ordnung, oh( je| nein)?, oje, ups, hoppla, ach, mist, (wie )?(schade|ärgerlich), sorry, entschuldigung, entschuldige, verzeihung,
    entschuldigen sie( die (umstände|unannehmlichkeiten))?, (das |es )?tut (mir|uns) (sehr |echt |wirklich )?leid, (ich bedauere|wir bedauern)( sehr)?, ich fürchte,
    danke( dir| ihnen| schön| sehr)?, (vielen|besten|herzlichen|lieben) dank, (danke|vielen dank) für (deine|ihre) (geduld|nachricht|anfrage),
    (danke|vielen dank) für (dein|ihr) verständnis, keine (sorge|panik|angst), kein (problem|ding|thema|stress), mein freund, kumpel, matrose, käpt'n,
    (liebe|sehr geehrte|verehrte|werte)r? (kunde|kundin|gast), (viele|liebe|beste) grüße, viel (spaß|freude)( damit)?, das war's, ganz einfach,
    (beachte|beachten sie|denk dran), gut zu wissen, (wir freuen uns|ich freue mich|es freut (mich|uns))( ihnen mitteilen zu (können|dürfen))?,
    (teile ich|teilen wir|ich teile|wir teilen) ihnen mit, (ich darf|wir dürfen|wir möchten|ich möchte) (ihnen mitteilen|sie darauf hinweisen|sie informieren), ihnen mitteilen zu (können|dürfen|müssen)
  fillers: bitte, leider, bedauerlicherweise, zu (meinem|unserem) bedauern, freundlicherweise, zum glück, glücklicherweise, erfreulicherweise,
    (?<=\w )(sehr )?gerne?, (?<=\w )(selbstverständlich|natürlich), (ganz )?einfach, mal, (?<=\w )(doch|ja|halt|eben), kurz, problemlos, ohne probleme,
    wenn (du magst|ich fragen darf),
    nur noch, (wir bitten|ich bitte) (sie|dich)
  asking: wie (lautet|ist), (verrätst|nennst|gibst|sagst|schickst) du (mir|uns), (darf|dürfte) ich (sie )?(um|nach), ^(nenn|gib|sag|verrat)e? (mir|uns), (nennen|geben|sagen) sie (mir|uns)
  yes: ja, jawohl, jep, jo, genau, richtig, stimmt, ja klar, aber ja, ja natürlich, in der tat
  no: nein, nö, nee, keineswegs
  assent: (na |aber )?klar(o)?, (aber )?(natürlich|selbstverständlich|sicher), (sehr )?gerne?, gewiss, auf jeden fall, sehr wohl, mit vergnügen, logisch
  tags: okay, ok, ja, in ordnung, einverstanden
  request: bitte, (ich brauche|wir brauchen|ich benötige|wir benötigen), ^(gib|nenn*|sag*|schick*|teil*|geben)
  kept:
    free: kostenlos*, kostenfrei*, gratis, umsonst, gebührenfrei*, ohne (zusätzliche )?(kosten|gebühren|aufpreis), kostet (dich |sie )?nichts
    at least: mindest*, wenigstens, nicht weniger als
    at most: höchstens, maximal*, bis zu, nicht mehr als
    restriction: nur(?! noch| einen moment), ausschließlich, lediglich, bloß, erst
    exception: außer, ausgenommen, es sei denn, mit ausnahme
    working days: werktag*, arbeitstag*
    condition: wenn, falls, sofern, solange, ^sollte(st|n)?, vorausgesetzt, im falle?, andernfalls, sonst(?! noch), ansonsten, bei (bedarf|fragen|problemen)
  kept_in_statements:
    hedge: vielleicht, eventuell, möglicherweise, womöglich, wahrscheinlich, vermutlich, voraussichtlich, wohl, anscheinend, offenbar, scheint, könnten?,
      dürften?, (?<!^)sollte, (kann|können) … (dauern|kommen|anfallen|abweichen|variieren|verzögern), (dauern|anfallen) (kann|können), unter umständen,
      in der regel, normalerweise, üblicherweise, meist(ens)?, gewöhnlich, etwa, ungefähr, circa, ca, rund(?! um), manchmal
    duty: muss, musst, müssen, erforderlich, notwendig, nötig, pflicht, verpflichtet, brauchst, benötigst, (brauchen|benötigen) sie, sie (brauchen|benötigen)
    advice: empfehl*, empfohlen, raten?, am besten, ratsam
  negation: nicht, nichts, nie, niemals, niemand, keine?[mnrs]?, weder, ohne, unmöglich
  never_lost:
    - leid, entschuldig*, sorry, bedau*, verzeih*
    - dank*, bedank*
  never_added:
    - "*rabatt*, *gutschein*, nachlass, angebot*, geschenk*, schenk*, entschädig*, bonus, kulanz, aufs haus"
    - "*erstatt*, geld zurück, gutschrift, gutgeschrieben, zurück(zahl|gezahlt|überw)*"
    - garant*, versprech*, versprochen, ganz sicher, bestimmt
    - sofort, umgehend, unverzüglich, gleich, sogleich, schnellstmöglich, in kürze, bald, dringend
    - "*mitarbeiter*, kolleg*, *berater*, vorgesetzte*, *team, *service"
    - ruf*, anruf*, anzurufen, rückruf, telefon*, hotline
    - e-mail*, mail, nachricht, sms
    - web*, link, app, online, homepage
    - immer(?! noch), jederzeit, stets, rund um die uhr
  opposites:
    - ["vor, bevor, vorher", "nach, nachdem, danach"]
    - ["ab, seit", "bis, spätestens"]
    - [frühestens, spätestens]
    - ["über, mehr als", "unter, weniger als"]
    - ["allen?, sämtliche", "einigen?, manchen?"]
    - ["und, sowie", oder]
    - ["wurden?, worden, (habe|haben) … *(ge*t|ge*en|iert)$", "wird, werde, werden(?!$)"]
    - ["minuten?", "stunden?", "tag(e|en)?, täglich", "wochen?, wöchentlich", "monat*", "jahr*, jährlich*"]
    - [wann, "wo, wohin", "warum, weshalb, wieso", wer, "wie viele?"]
    - ["aktiv*", "deaktiv*"]
    - ["gesperrt, sperr*", "entsperr*, freigeschaltet"]
    - ["öffne*, geöffnet, offen", "schließ*, geschlossen"]
    - ["abgebucht, belastet, berechne*", "*erstatte*, gutgeschrieben"]
    - ["ankomm*, kommt, *geliefert, zugestellt, eintreff*, trifft", "verschick*, versand*, versende*, losgeschickt", "abhol*, abgeholt"]
    - ["storn*, *gekündigt, kündig*, abgesagt", "änder*, geändert, umbuch*, umgebucht, umgeleitet, verschoben", "lösch*, gelöscht"]
    - [bestellnummer, kundennummer, kartennummer, "telefonnummer, handynummer", "rechnungs(nummer|adresse)", lieferadresse, buchungsnummer, kontonummer, "e-mail-adresse", postleitzahl]
    - ["(kann|darf) ich", "kannst du … (mir|mich), können sie … (mir|mich)"]
    - ["wir müssen, müssen wir, ich muss, muss ich", "musst, sie müssen, müssen sie"]
    - ["noch (nicht|kein*)", "(nicht|kein*) … mehr"]
    - ["(rufen wir|wir rufen|rufe ich|ich rufe)", "ruf (uns|mich), rufen sie (uns|mich)"]

tone:
  grave: notruf*, (ruf*|wähl*) … (112|110|144), rettungsdienst, krankenwagen, notarzt, notaufnahme, ärztliche* (hilfe|rat), *gefahr, evaku*, suizid*,
    selbstmord*, selbstverletz*, telefonseelsorge, überdosis, dosis, dosierung, anaphyla*, allergische*, allergene?, gewalt, missbrauch, beileid,
    anteilnahme, verstorben*, todesfall, sterbeurkunde, (ihr|dein)(en|em)? verlust, krebs, befund, brustschmerz*, gasgeruch, betrug*, betrüger*,
    phishing, räumung*, pfändung*, inkasso*, rechtliche* schritte*, (rechts|steuer|anlage)beratung, medizinische beratung,
    (nie|niemals) … (pin|passwort|tan), (pin|passwort|tan|code) … (nie|niemals|niemandem|nicht weiter)
  bad_news: storniert, abgesagt, verspät*, verzöger*, abgelehnt, ausverkauft, abgelaufen, fehler*, fehlgeschlagen, gesperrt, verloren, beschädigt, störung,
    geschlossen, fällt … aus, überfällig, mahn*, gekündigt
  good_news: genehmigt, bestätigt, bewilligt, zugestellt, unterwegs, aktiviert, behoben, gewonnen, bereit
  cheer: super, prima, klasse, toll, juhu, wunderbar, (gute|tolle) (nachricht(en)?|neuigkeiten|news), glückwunsch, freu(e|en|t), zum glück, erfreulich*, haha*
  regret: leider, leid, bedau*, schade, sorry, schlechte nachricht*, entschuldig*
  complaints: frechheit, unverschämt*, inakzeptabel, sauer, wütend, verärgert, genervt, nervt, katastrophe, lächerlich, abzocke, beschwer*, scheiß*, unfassbar,
    (dritte|vierte)n? mal, immer noch (nicht|kein*), warte seit, enttäusch*, es reicht, mir reicht*, sorgen

grammar:
  linking_words: der, die, das, den, dem, ein, eine, einen, und, oder, mit, für, von, zu, in, ihre, deine
  abbreviations: bzw, ca, ggf, inkl, zzgl, evtl, usw, nr, dr, prof, tel, str, mwst, \d\d?
  droppable: leider, bedauerlicherweise, eigentlich, einfach, halt, natürlich, selbstverständlich, gerne?, bitte, freundlicherweise
  verb_comes_second: true
  genders:
    - "*(ung|heit|keit|schaft|ion|tät|ei|nummer|gebühr|zeit|app|mail), (?!kunde|name|service)*e"
    - "*(chen|lein|ment|um|konto|paket|ticket|abo|wort|problem|anliegen|mitglied|gerät|handy|telefon|guthaben|produkt|zimmer)"
  agreeing_before: der, die, das, den, dem, des, (k?ein|dein|ihr|unser|dies|jed|neu)e?[mnrs]?, im, am, zum, zur, vom, beim
