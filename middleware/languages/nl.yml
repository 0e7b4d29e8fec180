# Dutch. docs/languages.md explains each list and the shorthands. The lists are model-written.
name: Dutch
other_names: nld, dut, dutch, nederlands
measured: true

facts:
  months: januari, februari, maart, april, mei, juni, juli, augustus, september, oktober, november, december
  weekdays: (maan|dins|woens|donder|vrij|zater|zon)dag
  clock: uur
  currencies: euro, eur, cent, dollar
  units: seconden?, minuut, minuten, (werk|kalender)?dag(en)?, week, weken, maand(en)?, jaar, nacht(en)?, punten, personen, procent, stuks, kilo, kg, g, km, m, cm, l, ml,
    [kmgt]b, kwh
  titles: Dhr, Mevr, Mw, Dr, Meneer, Mevrouw
  exact_words: vandaag, (eer)?gisteren, (over)?morgen, vanavond, middernacht, twee, drie, vier, vijf, zes, zeven, acht, negen, tien, elf, twaalf, veertien, twintig,
    dertig, vijftig, honderd, duizend, helft, dubbele?
  to_type: typ, stuur, met
  not_names: ok, u, uw

address:
  je:
    sure: je, jij, jou, jouw, jezelf, alsjeblieft, dankjewel
  u:
    sure: u, uw, uzelf, alstublieft, dankuwel

meaning:
  small_talk: hoi, hallo, hey, hé, ha, goede(morgen|middag|navond|ndag), nou, zo, dus, kijk, tja, ok[eé]?, goed, heel goed, prima, in orde, begrepen, duidelijk, genoteerd, trouwens,
    let (wel )?op, ter info(rmatie)?, (even )?een vraagje, kleine kanttekening, goed om te weten, geregeld, gelukt, gefikst, (en )?klaar, komt (goed|in orde), top, super, mooi( zo)?,
    perfect, geweldig, uitstekend, yes, hoera, joepie, (wat )?fijn, (heel )?(goed|slecht|leuk|vervelend) nieuws, gefeliciteerd, (dat )?(snap|begrijp) ik, ik (snap|begrijp) (je|uw) (frustratie|ergernis|zorgen), oeps, oei, ai, ah, oh( nee)?, balen,
    (wat )?(jammer|vervelend), sorry( hoor)?, pardon, (onze |mijn )?excuses( voor het ongemak)?, (het|dat) spijt (me|mij|ons)( zeer)?, (hartelijk |veel )?(bedankt|dank),
    dank (je|u)( wel)?, dank(je|u)wel, (bedankt|dank|dank u|dank je) voor (je|uw) (geduld|begrip|bericht), geen (zorgen|probleem|paniek|stress|punt), maak(t u zich| je) geen zorgen,
    vriend, maat(je)?, makker, matroos, (beste|geachte) (klant|gast|heer|mevrouw), meneer, mevrouw, groetjes, fijne dag, veel plezier( ermee)?, zo simpel is het, tot uw dienst
  fillers: alsjeblieft, alstublieft, a\.u\.b\.?, aub, helaas, jammer genoeg, tot (mijn|onze) spijt, gelukkig, met (alle )?(plezier|genoegen), (?<=\w )graag, even(tjes)?, gewoon, gerust, hoor,
    vriendelijk, (?<=\w )(natuurlijk|uiteraard), als ik vragen mag, zonder problemen?, ik (ben bang|vrees) dat, (houdt? (u )?er rekening mee|weet) dat,
    (wij|we|ik) (informeren|informeer|wijzen|wijs) u (erop )?dat, (wij|we|ik) (delen|deel) u mee dat, (wij|we|ik) (laten|laat) (u|je) weten dat,
    alleen nog, (wij|we|ik) (verzoeken|verzoek) (u|je), in goede orde
  asking: wat is, mag ik, (kun|kan|wil|kunt|wilt) (je|u) (mij|me|ons)(?= … (?:geven|doorgeven|vertellen|noemen)), ^geef (me|mij|ons)
  yes: ja, jazeker, ja zeker, jawel, jep, klopt, dat klopt, inderdaad, precies, ja natuurlijk
  no: nee, neen, zeker niet, absoluut niet
  assent: (maar )?(natuurlijk|uiteraard), tuurlijk, zeker( weten)?, vanzelfsprekend, absoluut, graag
  tags: ok[eé]?, goed, hè, akkoord
  request: alsjeblieft, alstublieft, graag, (ik heb|we hebben|wij hebben) … nodig, ^(geef|stuur|vul|noem|voer|laat)
  kept:
    free: gratis, kosteloos, kosteloze, zonder (extra )?kosten, kost (je |u )?(niets|niks)
    at least: minstens, minima(al|le), ten minste, minimum*
    at most: hoogstens, hooguit, maxima(al|le), ten hoogste, maximum*, niet meer dan, tot(?= \d+ (?:werk)?(?:dagen|weken|minuten))
    restriction: alleen(?! nog), uitsluitend, slechts, enkel, pas(?= (?:na|vanaf|op|als|over)\b)
    exception: behalve, tenzij, uitgezonderd, met uitzondering van
    working days: werkdag*
    condition: ^als, als (je|jij|u|het|de|er|we|wij|ik|dat|dit|uw), indien, mits, mocht(en)?, wanneer (je|u), in (het )?geval, op voorwaarde, zolang, ^anders,
      ^(wil|wilt|heb|hebt|heeft|lukt|is|ben|bent|komt|werkt|annuleer|annuleert|betaal|betaalt) … dan, bij (vragen|problemen)
  kept_in_statements:
    hedge: misschien, wellicht, (?<!(niet|snel|meer) )mogelijk(?!$| om), waarschijnlijk, vermoedelijk, eventueel, naar verwachting, verwachte?, verwachten, lijkt, zou(den)? … (moeten|kunnen),
      (kan|kunnen) … (duren|afwijken|variëren|oplopen|zijn dat|nemen), (kan|kunnen) (duren|nemen), meestal, doorgaans, normaal( gesproken)?, gewoonlijk, in de regel, in principe, ongeveer, circa, zo'n, rond(?= \d), soms
    duty: moet(en)?, dien(t|en), verplicht, vereist, noodzakelijk, (?<!(ik|we|wij) … )nodig, hoe(f|ft|ven)
    advice: raden, raad, advise*, advies, aanbevolen, aan te raden, (het )?beste(?! klant)
  negation: niet, geen, nooit, niets, niks, niemand, noch, zonder, onmogelijk
  never_lost:
    - sorry, spijt, excus*, pardon
    - "*dank*"
  never_added:
    - "*korting*, *bon, voucher, aanbieding*, cadeau*, compens*, vergoed*, tegoed, van het huis"
    - terug*, restitu*
    - garant*, garandeer, garanderen, gegarandeerd, beloof*, beloven
    - meteen, direct, onmiddellijk, zo snel mogelijk, spoed*, binnenkort, dringend, snel, zo meteen
    - "*medewerker*, collega*, adviseur, leidinggevende, *team, klantenservice"
    - bel, belt, bellen, gebeld, telefo*
    - e-mail*, mail*, bericht*, sms*
    - website, site, link*, app, online
    - altijd, op elk moment, te allen tijde, wanneer (je|u) (maar )?wilt?
  opposites:
    - ["vóór, voordat, van tevoren, voor(?= \\d)", "na, nadat, daarna"]
    - ["vanaf, sinds", "tot, uiterlijk"]
    - ["meer dan, boven", "minder dan, onder"]
    - [alle, "sommige, enkele"]
    - [en, of]
    - ["(is|zijn|heb|hebben) … (*ge*[dt]|ver*(d|t|en))$", "wordt, worden, zal, zullen"]
    - ["minuut, minuten", "uur, uren", "dag(en)?, dagelijks", "week, weken, wekelijks", "maand(en)?, maandelijks*", "jaar, jaarlijks*"]
    - [wanneer, waar, waarom, wie, hoeveel]
    - ["(ge)?activ*, actief", "(ge)?deactiv*"]
    - ["(ge)?blokk*", "(ge)?deblokk*"]
    - ["open(t|en)?, geopend", "sluit*, gesloten, dicht"]
    - ["afgeschreven, in rekening", "terugbetaald, teruggestort, bijgeschreven"]
    - ["bezorg(d|en), geleverd, aankom*, in huis", "verzonden, verstuurd, verzenden", "ophalen, opgehaald, afhalen"]
    - ["(ge)?annule*, opgezegd, opzeggen", "(ge)?wijzig*, aangepast, aanpassen, verzet*", "verwijder*"]
    - ["(bestel|order)nummer", klantnummer, "(kaart|pas)nummer", telefoonnummer, "factuur(nummer|adres)", "(bezorg|aflever)adres", "(boekings|reserverings)nummer", rekeningnummer, e-mailadres, postcode]
    - [kan ik, "(kunt u|kun je) (nog|mij|me)"]
    - ["(wij|we) moeten, ik moet", "(je|u) moet, moet (je|u)"]
    - ["nog (niet|geen)", "(niet|geen) … meer"]
    - ["bellen (we|wij), (we|wij) bellen, bel ik, ik bel", "belt? (u )?(ons|mij|me)"]

tone:
  grave: bel* … (112|113)(?! ?\d), alarmnummer, ambulance, spoedeisende hulp, huisartsenpost, hulpdiensten, medische hulp, raadpleeg* … (huis)?arts, *gevaar, evacu*, su[iï]cid*,
    zelfmoord*, zelfdoding, zelfbeschadiging, overdosis, dosis, dosering, anafyla*, allergische, allergenen, geweld, misbruik, mishandeling, gecondoleerd, deelneming, overlijden*,
    overleden, (uw|je|jouw) verlies, kanker, biopsie, pijn op de borst, gaslucht, gaslek, brand, fraud*, oplicht*, phishing, ontruiming, deurwaarder, incassobureau,
    juridische stappen, (juridisch|medisch|financieel|fiscaal) advies, nooit … (pincode|wachtwoord), (pincode|wachtwoord|code) … (nooit|niemand)
  bad_news: geannuleerd, vertra*, geweigerd, afgewezen, uitverkocht, verlopen, fout*, mislukt, geblokkeerd, opgeschort, kwijt*, zoek*, beschadigd, storing, gesloten, boete, vervalt
  good_news: goedgekeurd, bevestigd, geaccepteerd, bezorgd, onderweg, geactiveerd, opgelost, gewonnen, klaar
  cheer: top, super, geweldig, hoera, joepie, yes, (goed|leuk) nieuws, gefeliciteerd, wat fijn, gelukkig, verheugd, met genoegen, haha*
  regret: helaas, spijt, sorry, jammer, balen, excuses, (slecht|vervelend) nieuws
  complaints: belachelijk, schandalig, onacceptabel, boos, woedend, kwaad, (ben|is) het zat, spuugzat, waardeloos, slechte, klacht, oplichters, (derde|vierde) keer,
    nog steeds (niet|geen|niets), wacht al, teleurgesteld, bezorgd over, ongerust

grammar:
  linking_words: de, het, een, van, voor, met, op, in, naar, en, of, dat, je, uw
  abbreviations: dhr, mevr, mw, dr, bijv, ca, incl, excl, nr, tel, enz
  droppable: helaas, jammer genoeg, eigenlijk, gewoon, even, natuurlijk, uiteraard, alsjeblieft, alstublieft
  verb_comes_second: true
  genders: ["*(je|ment|um|isme|pakket|account|nummer|product|probleem|wachtwoord|adres|bedrag|lid|toestel|ticket|artikel|verzoek|bericht|tarief)"]
  agreeing_before: de, het, deze, dit, die, dat, ons, onze, elke?, welke?, nieuwe?
