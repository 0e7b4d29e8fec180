# French. docs/languages.md explains each list and the shorthands. The lists are model-written.
name: French
other_names: fra, fre, french, français
measured: true

facts:
  months: janvier, février, mars, avril, mai, juin, juillet, août, septembre, octobre, novembre, décembre
  weekdays: (lundi|mardi|mercredi|jeudi|vendredi|samedi|dimanche)s?
  clock: h
  currencies: euros?, eur, centimes?, francs?, chf, dollars?
  units: secondes?, minutes?, heures?, jours?, semaines?, mois, ans?, nuits?, points?, personnes?, kilos?, kg, g, km, m, cm, l, ml, [kmgt]o, kwh
  titles: M, Mme, Mlle, Dr, Monsieur, Madame
  exact_words: aujourd'hui, (avant-)?hier, (après-)?demain, (?<!après-)midi, minuit, deux, trois, quatre, cinq, six, sept, huit, dix, onze, douze,
    quinze, vingt, trente, quarante, cinquante, cent, mille(?! mercis| excuses), moitié, double
  to_type: tape*, répond*, envo*
  not_names: ok, monsieur, madame

address:
  tu:
    sure: tu, te, t', toi, ton, ta, tes, ^(donne|envoie|indique|vérifie|essaie|réessaie|clique|saisis|choisis|dis|patiente|n'hésite)
  vous:
    sure: (?<!rendez-)vous, votre, vos, vôtres?, (?!(chez|assez|nez|rez|rendez-vous)\b)*\wez

meaning:
  small_talk: bonjour, bonsoir, salut, coucou, hello, hé, hey, alors, bon, eh bien, ben, bien, très bien, ok, d'accord, entendu, (c'est |bien )?noté, au fait,
    attention, petite? (précision|info|question|rappel), c'est (chose faite|tout bon), pour info(rmation)?, à (noter|savoir), bon à savoir, (et )?voilà, (et )?hop, c'est (fait|bon|parti|tout), ça y est,
    ça marche, parfait, super, génial, top, cool, nickel, excellent, formidable, youpi, (très )?(bonne|excellente|mauvaise|super) nouvelle, félicitations, bravo,
    je comprends( (ta|votre|ton) (frustration|colère|agacement|inquiétude))?, oups, aïe, zut, mince, ah, oh( là là| non)?, (quel |c'est )?dommage, (je suis |nous sommes )?(vraiment |sincèrement )?(désolé|navré)e?s?, pardon,
    (toutes )?(mes|nos) excuses, (désolée?|pardon) pour (la gêne|le désagrément|l'attente), merci( beaucoup| bien| infiniment| à toi| à vous)?, mille mercis,
    merci (de|pour) (ta|votre) (patience|compréhension), pas de (souci|soucis|panique|problème|stress), aucun (souci|problème), t'inquiète( pas)?,
    ne (t'inquiète|vous inquiétez) pas, rassure(-toi|z-vous), l'ami, mon ami, chef, moussaillon, matelot, (cher|chère) (client|cliente|monsieur|madame),
    monsieur, madame, bonne (journée|soirée), à bientôt, cordialement, et le tour est joué, je le crains, à votre (service|disposition), dis-moi, dites-moi
  fillers: s'il (te|vous) pla[iî]t, stp, svp, je (te|vous) prie, malheureusement, hélas, heureusement, par chance, à (mon|notre) (grand )?regret, je crains qu(e|'),
    n'hésitez? pas à, (tout )?simplement, si (possible|vous le permettez|tu veux bien|vous le voulez bien), sans (aucun )?(souci|problème), avec (grand )?plaisir,
    (sache|sachez|note|notez|veuillez noter) qu(e|'), (je|nous) (te |t'|vous )(informe|informons|confirme|confirmons|rappelle|rappelons|précise|précisons) qu(e|'),
    (j'ai le|nous avons le|je suis au|nous sommes au) (plaisir|regret) de (vous |te |t')(informer|annoncer|confirmer) qu(e|'), (?<=\w )bien (sûr|entendu),
    juste, (?<=[ae]st |a |ai |avons )bien, (nous|je) (vous|te) (prions|prie) d(e|'), (nous vous invitons|je vous invite) à
  asking: quel(le)? est, (peux-tu|pouvez-vous|pourriez-vous|pourrais-tu|tu peux|vous pouvez) (me |m'|nous )(donner|indiquer|communiquer|dire|préciser|fournir),
    tu me (donnes|dis), puis-je (avoir|connaître|vous demander), (donne|indique|communique)z?-(moi|nous), c'est quoi
  yes: oui, ouais, si, mais oui, oui bien sûr, exactement, tout à fait, en effet, effectivement, c'est exact, bien sûr que oui
  no: non, eh non, nan, pas du tout, ah non
  assent: (mais )?bien (sûr|entendu), absolument, certainement, évidemment, naturellement, volontiers, carrément, assurément
  tags: d'accord, ok, hein, ça marche, ça te va
  request: veuillez, merci d(e|'), s'il (te|vous) pla[iî]t, (j'ai|nous avons) besoin, ^(indique|donne|envo[iy]e|saisis|communique)*
  kept:
    free: gratuit*, sans (aucun )?frais, offerte?s?, ne (te |vous )?coûte(ra)? rien
    at least: au moins, minim(um|ale?), pas moins d(e|')
    at most: au plus(?! tard| vite| tôt), maxim(um|ale?), max, pas plus d(e|'), jusqu'à(?= \d+ (?!h\b))
    restriction: seulement, uniquement, exclusivement, seule?s?, réservée?s? aux?, (ne |n')(?=(?:(?!pas|plus|jamais|rien|aucun)[\w']+ )(?:(?!pas|plus|jamais|rien|aucun)[\w']+ )?(?:(?!pas|plus|jamais)[\w']+ )?qu[e'])
    exception: sauf, excepté, hormis, à moins (que|qu'|de|d'), à l'exception, hors(?! service| ligne)
    working days: ouvrés?, ouvrables?
    condition: (?<!(savoir|voir|vérifier|dire|moi) )(si|s'ils?), en cas d(e|'), au cas où, à condition, pourvu qu(e|'), sous réserve, tant qu(e|'), sinon, faute de quoi
  kept_in_statements:
    hedge: peut-être, probablement, sans doute, éventuellement, il se peut, il est (possible|probable) qu(e|'), pourrai(t|ent), devrai(t|ent), sembl*, apparemment,
      on dirait, (peut|peuvent) (prendre|y avoir|varier|s'appliquer|être retard*|mettre|entraîner|durer), risque, en général, généralement, normalement, habituellement,
      d'habitude, en principe, en règle générale, environ, à peu près, approximativement, autour de, vers(?= \d), prévue?, estimée?, parfois
    duty: dois, doit, devez, doivent, devr(as|a|ez), faut, faudra, nécessaire, obligatoire, indispensable, requise?, impératif, (as|avez|auras|aurez) (pas )?besoin
    advice: recommand(e|ons), conseill(e|ons|é), suggère, suggérons, le mieux, mieux vaut, vaut mieux, préférable
  negation: ne, n'(?!importe), pas, jamais, rien, aucune?, ni, sans, impossible, indisponibles?
  never_lost:
    - désolé*, navré*, excus*, pardon, regret*
    - merci(?! de (?!ta|votre)), remerci*, mercis
  never_added:
    - réductions?, remises?, bons? d'achat, promo*, cadeaux?, dédommag*, geste commercial, offr*, compens*
    - rembours*, recrédit*
    - garanti*, promets, promettons, promis, à coup sûr
    - immédiatement, tout de suite, sur-le-champ, sans (délai|tarder), au plus vite, bientôt, sous peu, urgen*, rapidement, vite
    - conseill(er|ère)s?, agents?, collègues?, responsable, équipe, service client
    - r?appel(le|er|ons|ez|é)*, appel, téléphon*
    - e-?mails?, mails?, courriels?, message, sms
    - site, lien, appli*, en ligne
    - à tout moment, n'importe quand, quand (tu veux|vous voulez|vous le souhaitez)
  opposites:
    - ["avant, à l'avance", "après(?!-)"]
    - ["à partir d(e|u|'), dès, depuis", "jusqu'(à|au|en)"]
    - ["plus d(e|'), supérieure?s?, au-delà", "moins d(e|'), inférieure?s?, en dessous"]
    - ["tous, toutes", "certaine?s, quelques"]
    - [et, ou]
    - ["(ai|avons|a|ont) (bien |déjà )?(été )?*(é|ée|és|is|ise|çu), vien(s|t) d(e|'), venons d(e|')", "*(era|erai|erons|eront|ira|irons), sera, seront, (vais|allons|va) *(er|re|ir)"]
    - ["minutes?", "heures?", "jours?, quotidien*", "semaines?, hebdo*", "mois, mensuel*", "ans?, années?, annuel*"]
    - [quand, où, pourquoi, combien]
    - ["activ*", "désactiv*"]
    - ["bloqu*", "débloqu*"]
    - ["ouvr(e|ent|ons), ouverte?s?", "ferm*"]
    - ["débit*, prélev*, factur(é|ons|er)*", "rembours*, crédit(é|er)*"]
    - ["arriv*, livr(é|ée|és|erons), recevr*", "expédi*, part(i|ie|ira)", "retir*, récupér*"]
    - ["annul*, résili*", "modifi*, chang*, report*, décal*", "supprim*, effac*"]
    - [commande, "numéro (de )?client", carte, "téléphone, portable", "factures?, facturation", réservation, "e-?mail", code postal]
    - ["puis-je, je peux, je puisse", "(pouvez-vous|peux-tu) (faire|m'aider)"]
    - ["nous devons, je dois", "tu dois, vous devez"]
    - [pas encore, "(ne |n')* plus"]
    - ["(vous |te |t')r?appel*", "r?appel(le|ez)-(nous|moi)"]

tone:
  grave: (appel*|compos*) … (15|17|18|112|911|3114|3919)(?! ?\d| ?h), samu, ambulance, pompiers, aux urgences, services? d'urgence, avis médical,
    consulte* … médecin, danger, évacu*, suicid*, automutil*, (te|vous) faire du mal, surdos*, overdose, dose, posologie, anaphyla*, allergique, allergènes?,
    violences?, maltraitance, harcèlement, condoléances, décès, décédée?, deuil, cancer, biopsie, douleurs? (thoracique|à la poitrine)s?, (odeur|fuite) de gaz,
    incendie, fraud*, escroquerie, usurpation, hameçonnage, expulsion, huissier, mise en demeure, poursuites, conseils? (juridique|médica|financier|fisca)*,
    demander(a|ons) jamais, ne (communique|partage|donne|divulgue)z? … (code|mot de passe)
  bad_news: annul*, retard*, refus*, rejet*, épuisée?s?, rupture, expir*, erreur, échou*, échec, bloquée?s?, suspendue?s?, perdue?s?, endommag*, panne, incident,
    fermée?s?, pénalité*, impayée?s?
  good_news: approuvée?, confirmée?, acceptée?, validée?, livrée?, en route, activée?, résolue?, gagné, prête?
  cheer: super, génial, top, cool, youpi, formidable, (bonne|excellente) nouvelle, félicitations, bravo, ravie?s?, le plaisir, heureusement, haha*
  regret: désolé*, navré*, malheureusement, hélas, regret*, dommage, mauvaise nouvelle, excuses, je crains
  complaints: marre, ras le bol, honte*, inadmissible, inacceptable, scandal*, furieu*, énervée?, en colère, mécontente?, nul, lamentable, ridicule, arnaque,
    plainte, merde, (troisième|quatrième) fois, toujours (pas|rien), j'attends depuis, déçue?, inqui[eè]te?

grammar:
  linking_words: le, la, les, un, une, des, de, du, à, au, en, avec, pour, par, et, ou, que, votre, vos, ton, ta
  abbreviations: mme, mlle, dr, env, ex, etc, tél, av, réf
  droppable: malheureusement, hélas, simplement, tout simplement, évidemment, vraiment, s'il (te|vous) pla[iî]t
  genders: ["(?!compte|service|problème|membre|*(age|isme|phone|icle))*(e|es|ion|ions|té|tés|son)"]
  agreeing_before: le, la, un, une, du, au, ce, cet, cette, ton, ta, mon, ma, son, sa, nouveau, nouvelle, aucune?, quel(le)?
  agreeing_after: (est|sont|été|sera|seront) (bien |déjà )?*(é|ée|és|ées|prêt|prête|if|ive)
  elides: l', d', le, la, de, du, au, ce, cet, ma, ta, sa
