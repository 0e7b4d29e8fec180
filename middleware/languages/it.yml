# Italian. docs/languages.md explains each list and the shorthands. The lists are model-written.
name: Italian
other_names: ita, italian, italiano
measured: true

facts:
  months: gennaio, febbraio, marzo, aprile, maggio, giugno, luglio, agosto, settembre, ottobre, novembre, dicembre
  weekdays: lunedì, martedì, mercoledì, giovedì, venerdì, sabato, domenica
  currencies: euro, eur, centesimi, franchi, chf, dollari
  units: second[oi], minut[oi], or[ae], giorn[oi], settiman[ae], mes[ei], ann[oi], nott[ei], punt[oi], person[ae], chili, kg, g, km, m, cm, l, ml, [kmgt]b, giga, kwh
  titles: Sig, Sig\.ra, Dott, Dott\.ssa, Dr, Signora?
  exact_words: oggi, ieri, (dopo)?domani, stasera, mezzogiorno, mezzanotte, due, tre, quattro, cinque, sette, otto, nove, dieci, undici, dodici, quindici,
    venti, trenta, quaranta, cinquanta, cento, (?<!grazie )mille(?! grazie| scuse), metà, doppio
  to_type: scriv*, digit*, rispond*, invi*
  not_names: ok, *L[ae], lei, la, le, su[oae], suoi, cliente

address:
  tu:
    sure: tu, ti, te, tu[oae], tuoi, puoi, potresti, potrai, hai, vuoi, devi, dovrai, preferisci, riceverai, desideri, dimmi, dammi, scusa, scusami, tieni,
      (aiut|inform|invi|avvis|chiam|conferm|ricord|d|mand|contatt|preoccup)arti, (chied|rispond)erti, (d|offr)irti,
      ^(inserisci|scrivi|controlla|seleziona|clicca|scegli|attendi|riprova|inviaci|indicami|vai)
  Lei:
    sure: lei, (la|le) (ringrazi|inform|preg|invit|ricord|conferm|comunic|chied|consigli)(o|amo|iamo|hiamo), mi dica, scusi, non si preoccupi, non esiti, tenga,
      (aiut|inform|avvis|contatt|ringrazi)arla, (comunic|conferm|invi|ricord)arle, chiederle, ^(inserisca|scriva|controlli|selezioni|clicchi|scelga|attenda|riprovi|indichi|vada)
    likely: su[oae], suoi, desidera, ^(mi |ci )?(può|potrebbe|vuole|preferisce)(?= … *\?| *\?)

meaning:
  small_talk: ciao, salve, buongiorno, buonasera, ehi, allora, dunque, ecco( fatto| qua)?, bene, benissimo, molto bene, va bene, ok, d'accordo, senti, guard[ai], occhio,
    attenzione, a proposito, una (cosa|precisazione), per (tua |sua )?informazione, (tutto )?fatto, tutto (a posto|pronto|ok), ci siamo, perfetto, ottimo, fantastico, grande,
    evviva, che bello, (buon[ae]|ottim[ae]|bell[ae]|brutt[ae]|cattiv[ae]) notizi[ae], complimenti, congratulazioni, capito, (capisco|comprendo)( la (tua|sua) (frustrazione|preoccupazione))?, ricevuto, ops, ahi, ah, oh( no)?, uffa,
    accidenti, mannaggia, (che )?peccato, (mi|ci) (di)?spiace( molto| tanto| davvero)?, (sono |siamo )?(spiacent[ei]|desolat[oai]), scus(a|i|ami), (mi scuso|ci scusiamo)( per il disagio)?,
    grazie( mille| tante| infinite)?, (grazie|la ringrazio|la ringraziamo|ti ringrazio) (per la|della) (pazienza|comprensione), tranquill[oa], niente (paura|panico),
    nessun problema, non (ti preoccupare|preoccuparti|si preoccupi|c'è problema), amic[oa]( mi[oa])?, capo, marinaio, (gentile|car[oa]|egregio) (cliente|ospite|signore|signora),
    signor[ae], a presto, buona giornata, e il gioco è fatto, tutto qui, a (sua|tua) disposizione
  fillers: per (favore|cortesia|piacere), cortesemente, gentilmente, purtroppo, sfortunatamente, ahimè, per fortuna, fortunatamente, temo che, se (possibile|permette|non (ti|le) dispiace),
    non esit(are|i) a, semplicemente, pure, tranquillamente, senza (alcun )?problem[ai], con piacere, (sappi|sappia|(tieni|tenga) presente) che,
    (ti|la|le) (informo|informiamo|comunico|comunichiamo|confermo|confermiamo|ricordo|ricordiamo|segnalo|segnaliamo) che,
    ((sono|siamo) (liet[oai]|felic[ei]|spiacent[ei]) di|(mi|ci) (di)?spiace|(ho|abbiamo) il piacere di) (informar|comunicar|confermar|dir)(ti|la|le) che,
    (?<=(devi|deve|serve|basta) )solo, (la|ti) (preghiamo|prego) di, (la|ti) (invitiamo|invito) a
  asking: qual è, (mi |ci )?(puoi|può|potresti|potrebbe) (dir|indicar|dar|fornir|comunicar)(e|mi|ci), (mi|ci) (dici|dai|indichi|dica|dà), dimmi, dammi, indicami, al volo
  yes: sì, esatto, esattamente, proprio così, certo che sì, sì certo, eh sì
  no: "no, eh no, certo che no, assolutamente no, per niente"
  assent: (ma )?certo, certamente, naturalmente, assolutamente, ovviamente, come no, senz'altro, (molto )?volentieri
  tags: ok, va bene, d'accordo, eh
  request: per (favore|cortesia), preg(o|hiamo), (ho|abbiamo) bisogno, (mi|ci) serve, ^(indic|invi|inserisc|dimm|comunic)*
  kept:
    free: gratis, gratuit*, senza (alcun )?(cost[oi]|spese), non (ti |le )?costa (nulla|niente), a costo zero
    at least: almeno, minim[oa], non meno di
    at most: (al )?massim[oa], non più di, fino a(?= \d)
    restriction: (?<!(devi|serve|basta) )solo(?! un (attimo|momento)), soltanto, solamente, esclusivamente, unicamente
    exception: tranne, eccetto, salvo, a meno che( non)?, ad eccezione, esclus[oaie]
    working days: lavorativ[oi], ferial[ei]
    condition: (?<!(sapere|vedere|verificare|dirmi|dimmi|controlla) )se, qualora, (in|nel) caso, purché, a (condizione|patto) che, altrimenti
  kept_in_statements:
    hedge: forse, magari, probabilmente, può darsi, è (possibile|probabile) che, potrebbe(ro)?, dovrebbe(ro)?, sembra, pare, (può|possono) (richiedere|volerci|variare|esserci|subire|impiegare),
      di (solito|norma), solitamente, normalmente, generalmente, in genere, circa, all'incirca, più o meno, indicativamente, (intorno|verso) (a|al|alle|le), previst[oa], stimat[oa], a volte
    duty: dev(i|e|ono), dovr(ai|à), bisogna, (ti|le) tocca, occorr(e|ono), (è|sarà) (necessari[oa]|obbligatori[oa]|indispensabile|richiest[oa]), (?<!mi |ci )serv(e|ono), (va|vanno) *(at|it|ut)[oaie]
    advice: consigli(o|amo|abile), raccomand(o|iamo), suggeri*, conviene, meglio
  negation: non, mai, né, niente, nulla, nessun[oa]?, neanche, nemmeno, senza, impossibile
  never_lost:
    - (di)?spiac*, scus*, desolat*, rammaric*
    - grazie, ringrazi*
  never_added:
    - scont[oi], buono, coupon, promo*, offert[ae], regal*, omaggio, risarc*, bonus
    - rimbors*, riaccredit*, restitu*
    - garan*, promett*, promesso, assicur(o|iamo), di sicuro, sicuramente
    - subito, immediatamente, all'istante, al più presto, a breve, urgente*, presto, tra poco
    - operator[ei], colleg[ah]*, consulente, responsabile, team, assistenza
    - (ri)?chiam*, telefon*
    - e-?mail, mail, messaggio, sms
    - sito, link, app, online, pagina
    - sempre, in (qualsiasi|ogni|qualunque) momento, quando (vuoi|vuole|desidera)
  opposites:
    - ["prima, entro, anticipo", dopo]
    - ["a partire da*, dal, dalle", "fino a*, entro"]
    - ["più di, oltre, superior[ei], sopra", "meno di, inferior[ei], sotto"]
    - ["tutt[ie]", "alcun[ie]"]
    - ["e, ed", "o, oppure"]
    - ["stat[oaie], (ho|abbiamo) (già |appena )?*(ato|ito|uto|sso)", "*(erà|irà|rrà|erò|irò|eremo|iremo|ranno), sarà"]
    - ["minut[oi]", "ore, un'ora", "giorn[oi], giornalier*", "settiman*", "mes[ei], mensil*", "ann[oi], annual*, annu[oi]"]
    - [quando, dove, perché, chi, "quant[oaie]"]
    - ["attiv*", "disattiv*"]
    - ["blocc*", "sblocc*"]
    - ["apr(e|ono|iamo), apert*", "chiud*, chius*"]
    - ["addebit*", "rimbors*, *accredit*"]
    - ["arriv*, consegn(at|er)*, ricever*", "spedit*, spedir*, part(e|irà|ito)", "ritir*"]
    - ["annull*, disd*", "modific*, cambi*, spost*", "elimin*"]
    - [ordine, "(numero|codice) cliente", carta, "telefono, cellulare", "fattur*", prenotazione, "e-?mail", "cap, codice postale"]
    - [posso, "(può|puoi) (fare|aiutarmi)"]
    - ["dobbiamo, devo", "dev[ie]"]
    - ["non … ancora", "non … più"]
    - ["(ti|la) (ri)?chiam*", "chiamaci, chiamami, (ci|mi) chiami"]

tone:
  grave: (chiam*|compon*) … (112|113|115|118|1522)(?! ?\d), ambulanza, pronto soccorso, (numero|servizi) di emergenza, assistenza medica, (consult*|rivolg*) … medico,
    pericolo, evacu*, suicid*, autolesion*, far(ti|si) del male, overdose, sovradosaggio, dose, dosaggio, anafila*, allergica, allergeni, violenza, abus[oi], molestie,
    condoglianze, decesso, decedut[oa], lutto, (tua|sua) perdita, cancro, tumore, biopsia, dolore al petto, (odore|fuga) di gas, incendio, frod[ei], fraudolent*, truff*,
    sfratto, pignoramento, (azioni|vie) legali, consulenza (legale|medica|finanziaria|fiscale), chieder(emo|à) mai,
    non (condivid|comunic|rivel)* … (pin|password|codice)
  bad_news: annullat*, cancellat*, ritard*, rifiutat*, respint*, esaurit*, scadut*, errore, fallit*, bloccat*, sospes*, smarrit*, pers[oa], danneggiat*, guasto, chius[oaie], penale
  good_news: approvat*, confermat*, accettat*, consegnat*, in (arrivo|viaggio), attivat*, risolt*, vinto, pront[oa]
  cheer: ottimo, fantastico, evviva, che bello, (buon[ae]|ottim[ae]|bell[ae]) notizi[ae], complimenti, congratulazioni, liet[oai], felic[ei], per fortuna, ahah*
  regret: purtroppo, (di)?spiac*, sfortunatamente, peccato, (brutt|cattiv)[ae] notizi[ae], scus*, temo
  complaints: stuf[oa], vergogn*, inaccettabile, assurdo, arrabbiat*, furios*, incazzat*, pessim*, schifo, ridicol*, scandal*, truffa, reclamo, (terza|quarta) volta,
    ancora (niente|nulla), aspetto da, delus[oa], preoccupat*

grammar:
  linking_words: il, lo, la, i, gli, le, un, una, di, del, della, a, al, da, in, con, per, e, o, che, tuo, suo
  abbreviations: sig, dott, dr, ca, es, ecc, tel, n
  droppable: purtroppo, sfortunatamente, semplicemente, ovviamente, praticamente, gentilmente, cortesemente, per (favore|cortesia)
  genders: ["(?!problema|sistema|programma|tema)*(a|ione|ioni|tà), chiave, rete, password, app"]
  agreeing_before: il, lo, la, i, gli, le, un[oa]?, (de|a|da|ne|su)l(l[oae])?, quest[oaie], tu[oae], su[oae], nostr[oaie], nuov[oaie], altr[oaie], nessuna?
  agreeing_after: (è|sono|sarà|verrà|viene) (già )?*(at|it|ut|nt|iv)[oaie]
  elides: l', un', (de|a|da|ne|su)ll', il, lo, la, (de|a|da|ne|su)l(l[oa])?
