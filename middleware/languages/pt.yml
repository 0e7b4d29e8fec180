# Portuguese, of Brazil and of Portugal. docs/languages.md explains each list and the shorthands. The lists are model-written.
name: Portuguese
other_names: por, portuguese, português
measured: true

facts:
  months: janeiro, fevereiro, março, abril, maio, junho, julho, agosto, setembro, outubro, novembro, dezembro
  weekdays: (segunda|terça|quarta|quinta|sexta)s?-feiras?, sábados?, domingos?
  date_joiners: de, dia
  clock: h, horas
  currencies: euros?, eur, reais, real, brl, centavos?, cêntimos?, dólar(es)?
  units: segundos?, minutos?, horas?, dias?, semanas?, mês, meses, anos?, noites?, pontos?, pessoas?, quilos?, kg, g, km, m, cm, l, ml, [kmgt]b, kwh
  titles: Sr, Sra, Dr, Dra, Dona
  exact_words: hoje, (ante)?ontem, (depois de )?amanhã, meio-dia, meia-noite, dois, duas, três, quatro, cinco, seis, sete, oito, nove, dez, onze, doze,
    quinze, vinte, trinta, quarenta, cinquenta, cem, mil(?! desculpas), metade, dobro
  to_type: digit*, escrev*, respond*, envi*
  not_names: ok, senhora?, você

# Brazilians say "te" with "você", so it shows nothing.
address:
  tu:
    sure: tu, teus?, tuas?, ti, contigo, podes, podias, tens, queres, precisas, deves, estás, és, vais, preferes, receberás, quiseres, precisares, tiveres
  você:
    sure: você, vc, cê
    likely: seus?, suas?, lhe
  o senhor:
    sure: (o|a|ao|à|do|da|pelo|pela) senhora?
    likely: seus?, suas?, lhe

meaning:
  small_talk: olá, oi, opa, ei, e aí, bom dia, boa (tarde|noite), olh[ae]( só)?, bom, bem, então, pois bem, muito bem, ok, certo, tudo (certo|bem|pronto), tá bom,
    beleza, combinado, entendido, entendi, entendo, compreendo, (entendo|compreendo) (a )?(sua|tua) (frustração|preocupação|insatisfação), atenção, aliás, a propósito, (só )?um (detalhe|aviso), (e )?pront(o|inho), feito, já está, perfeito,
    ótimo, boa, show, legal, fixe, maravilha, excelente, oba, eba, que (bom|ótimo), (boas?|ótimas?|más?) notícias?, notícia (boa|ruim), parabéns, ops, ups, poxa,
    puxa, eita, ih, ah, oh, que (pena|chato), (sinto|sentimos) muito, (lamento|lamentamos)( muito| imenso)?, desculp[ae], perdão, foi mal, (peço|pedimos) desculpas?,
    (desculp[ae]|lamentamos|lamento|pedimos desculpas?) (o|pelo) (transtorno|incómodo|incômodo|inconveniente), (muito )?obrigad[oa], valeu,
    (muito )?(obrigad[oa]|agradeço|agradecemos) (pela|a) (sua |tua )?(paciência|compreensão|espera), não (se preocupe|te preocupes|tem problema|há problema),
    sem (problemas?|stress|estresse), fi(que|ca) tranquil[oa], relaxa, calma, amig[oa], cara, pá, chefe, marujo, (prezad|car|estimad)[oa] (cliente|hóspede), senhora?,
    (um )?abraço, até (já|logo), aproveit[ae], simples assim, (às ordens|à disposição|ao seu dispor)
  fillers: por (favor|gentileza), (se )?faz favor, se possível, se (me permite|não se importa), infelizmente, lamentavelmente, felizmente, receio que, ^é que,
    não hesites? em, gentilmente, sem (nenhum |qualquer )?problema, com (todo o |muito )?(prazer|gosto), (saiba|note|vale lembrar|lembrando|fica a saber) que,
    (informo|informamos|comunicamos|confirmo|confirmamos|lembramos)(-lhe|-te)? (de )?que,
    (lamento|lamentamos|(tenho|temos) o prazer de|(tenho|temos) a satisfação de) (lhe )?(informar|comunicar|confirmar|dizer)(-lhe)? (de )?que,
    (?<=é )só, só(?= precis| tens? ), (pedimos|peço) a gentileza de, queira
  asking: qual( é)?, (você |o senhor )?(podes?|poderia) (me )?(dizer|informar|passar|indicar|dar)(-me|-nos)?, me (diz|passa|informa|diga|informe), (diz|diga|indique)-(me|nos)
  yes: sim, isso( mesmo)?, exato, exatamente, correto, claro que sim, * sim, sim senhora?, de fa[c]?to
  no: não, claro que não, de forma alguma, de jeito nenhum
  assent: claro, com certeza, certamente, naturalmente, sem dúvida, pois não, lógico, perfeitamente
  tags: tá, tá bom, tá bem, ok, viu, beleza, combinado, está bem, certo, tudo bem
  request: por (favor|gentileza), precis(o|amos), ^(inform[ae]|indi(ca|que)|envi[ae]|di(z|ga)|digit[ae])
  kept:
    free: grátis, gratuit*, de graça, sem (nenhum |qualquer )?(custos?|taxas?|encargos?), não (custa|paga|pagas) nada, não tem (nenhum |qualquer )?custos?
    at least: (pelo|ao) menos, (no )?mínim[oa]
    at most: (no )?máxim[oa], não mais de, até(?= \d+ (?!de\b|h\b))
    restriction: (?<!é )só(?! (um|preciso|precisamos|mais)), somente, apenas, unicamente, exclusiv*
    exception: exceto, salvo, a menos que, a não ser que, com exceção, à exceção, tirando
    working days: úteis, útil
    condition: ^se, (?<!-|(saber|ver|verificar|dizer|confirmar|diga|verifique) )se (você|tu|o|a|os|as|não|ainda|já|for|*(ar|er|ir|ares|eres|ires)), ^caso, em caso de, no caso de,
      caso (você|o|a|não|contrário|queira|precise|tenha|deseje|haja), desde que, contanto que, senão
  kept_in_statements:
    hedge: talvez, se calhar, provavelmente, possivelmente, é (possível|provável) que, pode ser que, parece, aparentemente, poderiam?, dev(e|em|erá) (chegar|demorar|levar|cair|ficar|voltar|aparecer),
      (pode|podem|poderá) (levar|demorar|haver|variar|atrasar|sofrer|ocorrer|ter), costumam?, normalmente, geralmente, habitualmente, em geral, em princípio,
      aproximad*, cerca de, mais ou menos, por volta d[eao]s?, em torno de, (uns|umas)(?= \d), previs(ão|t[oa]), estimad[oa], acho que, às vezes
    duty: dev(e|es|em|erá), (tem|tens|têm|terá|terás|ter) (de|que), (é|será) (necessári[oa]|preciso|obrigatóri[oa]|indispensável), precis(a|as|am|ará|ar)
    advice: recomend*, aconselh*, sugiro, sugerimos, convém, (o|é) (melhor|ideal)
  negation: não, nunca, jamais, nem, nada, ninguém, nenhuma?, sem, impossível, indisponíve(l|is)
  never_lost:
    - desculp*, sinto, sentimos, lament*, perdão, foi mal
    - obrigad[oa], agrade*, valeu, grat[oa]
  never_added:
    - descontos?, cup(om|ons|ão), vales?-*, voucher, promoç*, ofertas?, brindes?, presente, compens*, b[oóô]nus, cortesia
    - reembols*, estorn*, devol*
    - garant*, promet*
    - imediat*, agora mesmo, já já, na hora(?! d), urgente*, o quanto antes, em breve, rapidinho, em instantes
    - atendentes?, agentes?, colegas?, supervisor*, gerente, equip[ae], assistente
    - lig(ar|ue|o|amos|aremos|ação), telefon*
    - e-?mail, mensagem, sms
    - site, link, app, aplicativo, aplicação, página
    - sempre, a qualquer (momento|hora|altura), quando quiser(es)?
  opposites:
    - ["antes, antecedência", "depois, após"]
    - ["desde, a partir d[eao]s?", até]
    - ["mais de, acima, superior*", "menos de, abaixo, inferior*"]
    - ["tod[oa]s", "alguns, algumas"]
    - [e, ou]
    - ["foi, foram, *(ei|ámos|ou)(?<!vou|estou|sou|rei|\\bou), acab(a|amos) de", "*(ará|erá|irá|arão|erão|arei|aremos|eremos), será, (vou|vamos|vai) *(ar|er|ir)"]
    - ["minutos?", "horas?", "dias?, diári*", "semanas?, semana(l|is)", "mês, meses, mensa(l|is)", "anos?, anua(l|is)"]
    - [quando, onde, "por que, porquê", quem, "quant[oa]s?"]
    - ["ativ*", "desativ*"]
    - ["bloque*", "desbloque*"]
    - ["abr(e|em|imos), abert*", "fech*, encerr*"]
    - ["cobr(a|ad)*, debit*", "reembols*, estorn*, devol*"]
    - ["cheg*, entreg(ue|ues|amos|aremos)", "enviad[oa]s?, despachad*, expedid*, sai(u|rá)?", "retir*, levant*"]
    - ["cancel*, anul*", "alter*, mud*, troc*, remarc*", "exclu(ir|íd)*, apag*, elimin*"]
    - ["pedido, encomenda", de cliente, cartão, "telefone, celular, telemóvel", "faturas?, faturação, cobrança", reserva, "e-?mail", "cep, código postal", cpf]
    - ["posso, possa", "me ajudar, ajudar-me"]
    - ["precisamos, temos (de|que)", "precisas?, (tem|tens) (de|que)"]
    - [ainda não, "já não, não … mais"]
    - ["ligaremos, (te|lhe) lig*", "lig(ue|a)(-nos| (pra|para) (a )?(gente|nós))"]

tone:
  grave: (lig*|dis[cq]*) … (112|190|192|193|188)(?! ?\d), samu, inem, ambulância, bombeiros, pronto-socorro, (às|nas) urgências, serviços? de emergência,
    (atendimento|ajuda|assistência) médic[oa], procur* … médico, perigo, evacu*, suic[ií]d*, automutil*, overdose, sobredosagem, dose, dosagem, anafil*, alérgica,
    alerg[éê]nios?, alérgenos?, violência, abusos?, assédio, pêsames, condolências, falec*, óbito, (sua|tua) perda, câncer, cancro, biópsia, dor no peito,
    (cheiro|vazamento|fuga) (a|de) gás, incêndio, fraud*, golpe, burla, despejo, penhora, (ação|medidas) judicia(l|is),
    aconselhamento (jurídico|médico|financeiro|fiscal), nunca (lhe |te )?(pedimos|pediremos|solicitamos),
    (não|nunca) (compartilhe|partilhes?|informe|divulgues?) … (senha|pin|palavra-passe|código)
  bad_news: cancel*, atras*, recus*, negad*, rejeit*, esgotad*, expir*, vencid*, erro, falh*, bloquead*, suspens*, perdid[oa], extraviad*, danificad*, avaria, fechad*, multa
  good_news: aprovad*, confirmad*, aceit[oae], entregue, a caminho, ativad*, resolvid*, ganhou, pront[oa]
  cheer: ótimo, oba, eba, show, maravilha, que (bom|legal), (boas?|ótimas?) notícias?, notícia boa, parabéns, o prazer, felizmente, haha*, kkk*
  regret: infelizmente, lament*, (sinto|sentimos) muito, que pena, más? notícias?, desculp*, receio
  complaints: fart[oa], absurdo, vergonha, inaceitável, inadmissível, irritad*, furios*, revoltad*, chatead*, péssim*, horrível, ridículo, palhaçada, descaso, reclam*,
    merda, (terceira|quarta) vez, até agora nada, decepcion*, desiludid*, preocupad*

grammar:
  linking_words: o, a, os, as, um, uma, de, do, da, em, no, na, com, por, para, e, ou, que, seu, sua
  abbreviations: sr, sra, dr, dra, aprox, ex, etc, tel, av
  droppable: infelizmente, lamentavelmente, simplesmente, basicamente, obviamente, realmente, gentilmente, por (favor|gentileza)
  genders: ["(?!problema|sistema|programa|dia|tema|idioma)*(a|as|ção|ções|são|dade|dades|gem), chave, rede"]
  agreeing_before: "[dn]?[oa]s?, uma?, ao, à, pel[oa]s?, [dn]?es[st][ea]s?, seus?, suas?, teus?, tuas?, noss[oa]s?, nov[oa]s?, outr[oa]s?, nenhuma?"
  agreeing_after: (está|estão|é|foi|foram|será|ficou) (já )?*(ad|id|nt|iv)[oa]s?
