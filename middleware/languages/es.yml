# Spanish. docs/languages.md explains each list and the shorthands. The lists are model-written.
name: Spanish
other_names: spa, spanish, español, castellano
measured: true

facts:
  months: enero, febrero, marzo, abril, mayo, junio, julio, agosto, sep?tiembre, octubre, noviembre, diciembre
  weekdays: lunes, martes, miércoles, jueves, viernes, sábados?, domingos?
  date_joiners: de, del
  clock: h, horas, [ap]\. ?m\.
  currencies: euros?, eur, dólar(es)?, usd, pesos?, mxn, céntimos?, centavos?, libras?
  units: segundos?, minutos?, horas?, días?, semanas?, mes(es)?, años?, noches?, puntos?, personas?, kilos?, kg, g, km,
    m, cm, l, ml, [kmgt]b, mbps, kwh
  titles: Sr, Sra, Srta, Dr, Dra, Don, Doña
  exact_words: hoy, ayer, pasado mañana, (?<!la |esta )mañana, mediodía, medianoche, dos, tres, cuatro, cinco, seis, siete,
    ocho, nueve, diez, once, doce, quince, veinte, treinta, cuarenta, cincuenta, cien, (?<!^)mil(?! gracias| disculpas| perdones),
    mitad, doble
  to_type: escrib*, respond*, enví*
  not_names: usted(es)?, uds?, ok

address:
  tú:
    sure: tú, tu, tus, te, ti, contigo, tuy[oa]s?, puedes, podrías, podrás, tienes, tendrás, quieres, deseas, necesitas, debes,
      has, estás, eres, prefieres, recibirás, verás, dices, das, dime, dinos, dame, danos, cuéntame, indícame, indícanos,
      disculpa$, perdona, ten, haz, inténtalo, (ayud|inform|envi|avis|llam|confirm|record|d|cobr|pas)arte,
      (atend|ofrec|devolv)erte, (dec|ped|escrib)irte, ^(introduce|escribe|revisa|comprueba|selecciona|pulsa|elige|espera|envía)
  usted:
    sure: usted, ud, dígame, díganos, indique, indíque(me|nos), facilíte(me|nos), disculpe, perdone, tenga en cuenta, inténtelo,
      permítame, no se preocupe, no dude, ^(introduzca|escriba|revise|compruebe|seleccione|pulse|elija|espere|envíe|haga|vuelva)
    likely: su, sus, suy[oa]s?, le, desea, (ayud|inform|envi|avis|llam|confirm|record)arle, (atend|ofrec)erle, (dec|ped)irle,
      (?<=¿|¿me |¿nos )(puede|podría|quiere|necesita|prefiere)

meaning:
  small_talk: hola, buenas, buenos días, buenas (tardes|noches), hey, ey, oye, mira, mire, bueno, pues, pues nada, vale, venga, bien,
    muy bien, ojo, eso sí, por cierto, a ver, una cos(it)?a, un detalle, atención, listo, hecho, ya está, todo listo, perfecto, genial,
    estupendo, fenomenal, fantástico, excelente, guay, (qué|muy) bien, (muy )?(buenas?|malas?|grandes) noticias?, enhorabuena,
    felicidades, de acuerdo, entendido, (te|le|lo) entiendo, (entiendo|comprendo) (tu|su) (frustración|enfado|malestar|preocupación), vaya, uy, ups, ay, uf, oh, qué (pena|lástima|rabia|faena|fastidio),
    (lo )?(siento|sentimos|lamento|lamentamos)( mucho| muchísimo| de veras)?, perdón, perdon[ae], disculp[ae], mil disculpas,
    (disculp[ae]|perdon[ae]|sentimos|lamentamos|lamento|siento) las molestias, (muchas |muchísimas |mil )?gracias,
    (muchas |mil )?gracias por ((tu|su) (paciencia|comprensión|mensaje|consulta)|la espera|esperar|preguntar), tranqui(l[oa])?,
    no (te preocupes|se preocupe|pasa nada|hay problema), sin problemas?, descuid[ae], amig[oa], colega, tí[oa], crack, campe(ón|ona), jef[ea],
    (estimad|querid)[oa] (client[ea]|huésped), señora?, caballero, capitán, grumete, marinero, un (saludo|abrazo), saludos, y listo,
    y ya está, así de fácil, que (lo )?disfrutes?, a (tu|su) (disposición|servicio), me temo
  fillers: por favor, porfa, por desgracia, lamentablemente, desafortunadamente, desgraciadamente, por suerte, afortunadamente,
    me temo que, si (eres|es|fuera) tan amable, si no (te|le) importa, si (me|nos) (lo )?permites?, cuando puedas?, ^pues, ^es que,
    no dudes? en, amablemente, sin (ningún )?problema, con (mucho )?gusto, resulta que, que sepas que, ten(ga)? en cuenta que,
    (te|le) (informo|informamos|comunico|comunicamos|confirmo|confirmamos|recuerdo|recordamos|cuento|aviso|comento) (de )?que,
    (lamento|lamentamos|siento|sentimos|(me|nos) (complace|alegra)|permítame) (informar|comunicar|decir|confirmar|indicar|recordar)(te|le)? (de )?que,
    s[oó]lo(?= tienes? que| necesit| hay que), (te|le) (rogamos|ruego|pedimos) que, (te|le) invitamos a
  asking: cuál es, (me |nos )?(puedes?|podrías?) (decir|indicar|dar|facilitar|pasar|proporcionar)(me|nos)?, (me|nos) (dices?|indicas?|das?|facilitas?|pasas?),
    (serías?|eres|es) tan amable de (decir|indicar|facilitar)(me|nos), dime, dinos, díga(me|nos), indí(ca|que)(me|nos)
  yes: sí, pues sí, así es, correcto, exacto, efectivamente, en efecto, claro que sí, sí que sí, por supuesto que sí
  no: no, pues no, qué va, para nada, en absoluto, claro que no
  assent: claro, por supuesto, desde luego, cómo no, naturalmente, faltaría más, sin duda, encantad[oa], ciertamente
  tags: sabes qué, vale, eh, de acuerdo, ok, te parece
  request: por favor, necesit(o|amos), dime, dinos, dígame, díganos, indí*, indi(ca|que), facil*, enví*, escrib*, introdu*, confirm[ae]
  kept:
    free: gratis, gratuit*, sin (ningún )?(coste|costo|cargo|gastos?)( alguno)?, no (te |le )?(cuesta|costará) nada, no tiene (ningún )?(coste|costo)
    at least: al menos, (como |un )?mínimo, mínima, por lo menos, no menos de
    at most: (como |un )?máximo, máxima, como mucho, no más de, hasta(?= \d| ⟦(?:plural|money|number))
    restriction: s[oó]lo(?! (tienes?|hay|necesito|necesitamos|un momento)), solamente, únicamente, exclusivamente, nada más
    exception: excepto, salvo, a menos que, a no ser que, a excepción de
    working days: hábil(es)?, laborables?
    condition: (?<!(saber|dime|dígame|ver|comprobar|decirme|confirmar) )si, en (el )?caso (de|contrario), siempre (que|y cuando), con tal de,
      a condición de, de lo contrario, de no
  kept_in_statements:
    hedge: quizás?, tal vez, a lo mejor, puede que, es (posible|probable) que, posiblemente, probablemente, seguramente, parece, al parecer,
      podrían?, deberían?, pueden? (tardar|llevar|haber|demorar*|variar|retrasar*|aplicar*|tener|sufrir), suelen?, solemos, normalmente,
      generalmente, habitualmente, por lo general, lo (normal|habitual), en principio, aproximad*, alrededor de, más o menos, en torno a,
      un[oa]s(?= \d), previst[oa], estimad[oa], creo que, a veces
    duty: deb(es|e|en|erás|erá), (tienes?|tienen|tendrás?|hay|habrá) que, (es|será) (necesario|obligatorio|imprescindible|preciso),
      hace falta, necesit(as|a|arás|ará), se requiere, has? de
    advice: recom[ie]*, aconsej*, sugier*, sugerimos, conviene, (lo|es) mejor
  negation: no, nunca, jamás, ni, nada, nadie, ningun[oa], ningún, tampoco, sin(?! embargo), imposible
  never_lost:
    - lo siento, sentimos, siento, lament*, disculp*, perd[oó]n*, me temo, por desgracia, vaya, qué (pena|lástima)
    - gracias, agrade*
  never_added:
    - descuentos?, rebajas?, cup[oó]n*, promoci*, ofertas?, regal*, compens*, bonos?, obsequi*, cortesía
    - reembols*, devol*, devuel*, reintegr*
    - garant*, promet*, asegur(o|amos), seguro que
    - enseguida, de inmediato, inmediatamente, ahora mismo, al instante, urgente*, cuanto antes, pronto, en breve, en un momento
    - agentes?, compañer[oa]s?, asesor*, supervisor*, responsable, equipo, operador*
    - llam*, teléfono, telefónic*
    - correo, e-?mail, mensaje, sms
    - web, enlace, app, aplicación, página
    - siempre, en (cualquier|todo) momento, cuando (quieras|quiera|lo desee)
  opposites:
    - ["antes, antelación", "después, tras, a partir de"]
    - ["desde, a partir del?", hasta]
    - ["más de, superior*, super[ae]n?, por encima", "menos de, inferior*, por debajo"]
    - ["tod[oa]s", "algun[oa]s"]
    - ["y, e, tanto", "o, u"]
    - ["(he|hemos|ha|han) (sido )?*(ado|ada|ido|ida|elto|echo), acab(o|amos|a) de", "*(ará|erá|irá|drá)n?, *(aré|eré|iré|aremos|eremos|iremos), (voy|vamos|va) a"]
    - ["minutos?", "horas?", "días?, diari*", "semanas?, semanal*", "mes(es)?, mensual*", "años?, anual*"]
    - [cuándo, dónde, por qué, quién, "cuánt[oa]s?"]
    - ["activ(a|ad)*", "desactiv*"]
    - ["bloque*", "desbloque*"]
    - ["abr(e|en|imos), abiert*", "cierr*, cerra*"]
    - ["cobr*, carg(o|a|ar)*", "reembols*, devol*, devuel*"]
    - ["lleg*, entreg(a|ad)*, recibirás?", "se envia*, enviad[oa]s?, sal(e|drá|ido)", "recog*, recoj*"]
    - ["cancel*, anul*", "cambi*, modific*", "borr*, elimin*"]
    - ["pedido, compra", "de cliente, socio", tarjeta, "teléfono, móvil", "facturas?, facturación", reserva, "correo, e-?mail", código postal]
    - ["ayudar(te|le|l[oa]), (te|le) ayudo", "ayudar(me|nos)"]
    - ["(tenemos|tengo) que, debemos, debo", "tienes? que, debes?"]
    - ["todavía no, aún no", ya no]
    - ["(te|le|l[oa]) llam*", "llám(anos|enos|ame|eme), (nos|me) llam*"]

tone:
  grave: (llam*|mar[cq]*) al (112|911|061|024|016), ambulancia, servicios? de emergencias?, (a|en) urgencias, atención médica, peligro,
    evacu*, suicid*, autolesi*, quitarte la vida, hacer(te|se) daño, sobredosis, dosis, anafila*, reacción alérgica, alérgenos?,
    violencia, maltrato, abusos?, acoso, pésame, condolencias, fallec*, defunción, (tu|su) pérdida, diagnóstico médico, cáncer, biopsia,
    dolor (en el|de) pecho, (olor|huele|fuga) (a|de) gas, incendio, fraud*, estafa, suplantación, desahucio, embargo de,
    acciones legales, asesoramiento (legal|jurídico|médico|financiero|fiscal), nunca (te|le) pediremos,
    (no|nunca) (compartas?|des|dé|facilites?|reveles?) … (pin|contraseña|clave|código)
  bad_news: cancel*, anulad*, retras*, demora*, rechaz*, deneg*, agotad*, caducad*, vencid*, error, fall[oóa]*, bloquead*, suspendid*,
    perdid[oa], dañad*, incidencia, avería, cerrad*, penalización, recargo, impag*
  good_news: aprobad*, confirmad*, aceptad*, entregad*, en camino, activad*, resuelt*, ganado, list[oa]
  cheer: genial, estupendo, fantástico, fenomenal, guay, qué bien, (buenas?|grandes) noticias?, enhorabuena, felicidades, (me|nos) (alegra|complace),
    por suerte, afortunadamente, yupi, jaja*
  regret: lo (siento|sentimos), lament*, por desgracia, desafortunadamente, me temo, malas? noticias?, qué (pena|lástima), disculp*
  complaints: hart[oa], vergüenza, vergonzoso, inaceptable, indignad*, enfadad*, enojad*, furios*, cabread*, molest[oa], fatal, pésim*, desastre,
    ridículo, estafa, queja, inútil*, mierda, (tercera|cuarta) vez, sigo (sin|esperando), llevo … esperando, decepcion*, horrible, preocupad*

grammar:
  linking_words: el, la, los, las, un, una, de, del, a, al, en, con, por, para, y, o, que, tu, su
  abbreviations: sr, sra, srta, dr, dra, ud, aprox, ej, etc, núm, tel, avda
  droppable: lamentablemente, desafortunadamente, desgraciadamente, por desgracia, simplemente, básicamente, obviamente, realmente,
    amablemente, por favor
  genders: ["(?!problema|sistema|programa|día|tema|idioma)*(a|as|ión|iones|dad|dades|tud), clave, red"]
  agreeing_before: el, la, los, las, un, una, unos, unas, del, al, est[ea], est[oa]s, es[ea], nuestr[oa]s?, nuev[oa]s?, otr[oa]s?, ningún, ninguna
  agreeing_after: (está|están|es|sido|fue|será|queda|quedado) (ya )?*(ad|id|ist|iv)[oa]s?
