# How banks head their columns and word their cells. Case, accents and punctuation are ignored, and * stands for
# the rest of a word. Where several columns could be the date, the amount or the payer, the earlier phrase wins.
headers:
  date: >-
    booking date, date booked, booked, posting date, post date, posted date, date posted, completed date, date completed,
    finished on, entry date, buchungstag, buchungsdatum, buchung, gebucht am, date de comptabilisation, date comptable,
    date compta, data contabile, data registrazione, fecha contable, f contable, boekdatum, boekingsdatum, bokföringsdag,
    bokföringsdatum, bokningsdag, reskontradatum, bokført dato, bokført, bokføringsdato, bogføringsdato, bogført,
    bogført dato, kirjauspäivä, data księgowania, datum zaúčtování, date, datum, data, fecha, dato, päivämäärä, pvm,
    transaction date, posted transactions date, trans date, payment date, date and time, date time, date opération,
    date d opération, date de l opération, dateop, data operazione, fecha operación, fecha de operación, f operación,
    f operativa, transactiedatum, uitvoeringsdatum, transaktionsdatum, transaktionsdag, transaksjonsdato, utført dato,
    maksupäivä, data operacji, data transakcji, data movimento, abschlussdatum, trade date, started date, date started,
    created on, created
  value-date: >-
    value date, val date, interest date, valuta, valutadatum, wertstellung, wertstellung valuta, wert, date de valeur,
    date valeur, dateval, data valuta, fecha valor, f valor, rentedatum, valutadag, rentedato, valørdato, arvopäivä,
    data waluty, data valor
  amount: >-
    gross, brutto, bruto, brut, avant commission, lordo, amount, betrag, umsatz, montant, importo, importe, bedrag,
    belopp, beløp, beløb, määrä, summa, upphæð, kwota, částka, objem, montante, összeg, transaction amount,
    billing amount, buchungsbetrag, umsatzbetrag, montant de l opération, montant de la transaction, transactiebedrag,
    kwota operacji, cantidad, monto, target amount after fees, value, valor, sum, net amount, net, netto
  in: >-
    paid in, money in, credit, credits, credit amount, amount credit, amount in, in, inflow, deposit, deposits,
    amount received, received, receipts, income, haben, gutschrift, gutschriften, eingang, eingänge, einnahme,
    einnahmen, zahlungseingang, entrate, accrediti, accredito, avere, importo avere, haber, abono, abonos, ingreso,
    ingresos, crédito, recette, recettes, bij, bijschrijving, insättning, insättningar, inn, inn på konto, beløp inn,
    innskudd, ind, indsat, indbetalt, pano, panot, uznania, kredit
  out: >-
    paid out, money out, debit, debits, debit amount, amount debit, amount out, out, outflow, withdrawal, withdrawals,
    spent, soll, belastung, belastungen, lastschrift, ausgang, ausgänge, ausgabe, ausgaben, zahlungsausgang, uscite,
    addebiti, addebito, dare, importo dare, debe, cargo, cargos, gasto, gastos, débito, dépense, dépenses, af,
    afschrijving, uttag, ut, ut fra konto, ut av konto, beløp ut, uttak, ud, hævet, udbetalt, otto, otot, obciążenia, debet
  part: einzelbetrag, betrag detail, individual amount, amount details, sous montant, importo singolo
  direction: >-
    debit credit, credit debit, debit credit indicator, credit debit indicator, debit or credit, credit or debit, dr cr,
    cr dr, d c, c d, creditdebet, debet credit, debet kredit, soll haben, soll haben kennzeichen, s h, af bij, bij af,
    direction, in out, sens, segno, dare avere, d a, debe haber, d h, d k
  currency: >-
    currency, currency code, ccy, curr, account currency, währung, whg, waehrung, devise, monnaie, divisa, moneda, moeda,
    munt, muntsoort, valuta, valutacode, valuta rekening, valuutta, waluta, měna, target currency, payment currency
  payer: >-
    payer, payer name, sender, sender name, source name, debtor, debtor name, remitter, from, paid by, received from,
    zahlungspflichtige r, zahlungspflichtiger, auftraggeber, auftraggeber name, absender, zahler, einzahler,
    auftraggeber empfänger, empfänger auftraggeber, auftraggeber begünstigter, begünstigter auftraggeber,
    begünstigter zahlungspflichtiger, beguenstigter zahlungspflichtiger, empfänger zahlungspflichtiger,
    name zahlungsbeteiligter, sender empfänger, partnername, partner name, counterparty name, counter party,
    counterparty, beneficiary payer, payer payee, payee payer, donneur d ordre, émetteur, nom de la contrepartie,
    contrepartie, tiers, ordinante, mittente, controparte, ordenante, remitente, beneficiario ordenante, naam tegenpartij,
    naam van de tegenpartij, tegenrekeninghouder, naam omschrijving, name description, maksaja, saaja maksaja,
    maksaja saaja, betalare, nazwa nadawcy, nadawca odbiorca, název protiúčtu, name, nom, nome, nombre, naam, namn, navn,
    nimi, avsändare, avsender, afsender, indbetaler, tegenpartij, payee, payee name, empfänger, zahlungsempfänger
  text: >-
    *description*, *reference*, ref, memo, details, transaction details, narrative, narration, particulars, message,
    note, notes, subject, purpose, remittance*, remarks, comment, comments, reason, text, item title, invoice number,
    *verwendungszweck*, vwz*, *zweck, buchungstext, buchungsdetails, buchungsinformation, umsatztext, avisierungstext,
    beschreibung*, mitteilung*, *referenz, nachricht, betreff, hinweis, notiz, bemerkung*, libellé*, motif,
    communication*, objet, intitulé, détail*, informations complémentaires, remarque, descrizione*, causale, dettagli,
    messaggio, riferimento, concepto, descripción, observaciones, referencia, movimiento, más datos, detalle*, descrição,
    omschrijving*, mededeling*, *kenmerk, referentie, beskrivning, meddelande, rubrik, referens*, ocr, tekst, beskrivelse,
    forklaring, melding, tittel, referanse, kid, meddelelse, besked, viesti, viite*, selitys, otsikko, skýring, tytuł*,
    opis*, zpráva*, poznámka, közlemény
  status: status, state, statut, état, stato, estado, info, tila
  id: >-
    transaction id, transferwise id, transaktionscode, transaktions id, transaktions nr, transaction no,
    numéro de transaction, codice transazione, arkistointitunnus, arkivreferanse, unique id
  balance: >-
    *balance*, *saldo*, kontostand*, guthaben, solde*, disponible, disponibile, zůstatek, egyenleg, staða
# Sums of money that are not the payment.
other_amounts: >-
  fee*, charge*, *gebühr*, entgelt, frais, commission*, comisión, tariffa, kosten, avgift, gebyr, tax, vat, rate, *kurs,
  koers, orig*, ursprung*, urspr*, oorspr*, foreign, fremdwährung, local, shipping, insurance, total, source, exchange
cells:
  in: >-
    c, cr, crdt, credit, credito, kredit, k, h, haben, gutschrift, eingang, einnahme, bij, b, in, incoming, inflow,
    deposit, received, money in, paid in, incoming transfer, incoming payment, transfer in,
    avere, entrata, accredito, haber, abono, ingreso, inn, ind, insättning, pano
  out: >-
    d, dr, db, dbit, debit, debito, debet, s, soll, belastung, lastschrift, ausgang, ausgabe, af, out, outgoing, outflow,
    withdrawal, sent, money out, paid out, outgoing transfer, outgoing payment, transfer out, fee,
    dare, uscita, addebito, debe, cargo, gasto, ut, ud, uttag, otto
  unbooked: >-
    pending, processing, on hold, held, uncleared, authorised, authorized, scheduled, reserved, declined, denied, failed,
    rejected, cancelled, canceled, reverted, expired, unclaimed, *vorgemerkt, offen, ausstehend, abgelehnt, storniert,
    en attente, en cours, à venir, refusé*, annulé*, in sospeso, in attesa, non contabilizzato, da contabilizzare,
    rifiutat*, annullat*, pendiente, rechazad*, cancelad*, in behandeling, in afwachting, gereserveerd, geweigerd,
    reserverat, reserverad, preliminär*, prel, reservert, reserveret, venter, afventer, varaus, katevaraus
  # On a row without a date.
  total: >-
    total*, subtotal, sum, summe*, *summe, gesamt*, *balance, *saldo*, kontostand, solde, totaal, summa, i alt, yhteensä,
    turnover, umsatztotal
  # These stand for a balance even beside a date. "Balance" alone may be what a payer calls their second payment.
  balance: >-
    opening balance, closing balance, beginning balance, starting balance, ending balance, previous balance,
    balance brought forward, balance carried forward, brought forward, carried forward, turnover, anfangssaldo, endsaldo,
    schlusssaldo, kontostand, alter kontostand, neuer kontostand, alter saldo, neuer saldo, saldovortrag, solde initial,
    ancien solde, nouveau solde, solde au, solde précédent, saldo iniziale, saldo contabile, saldo finale, saldo inicial,
    saldo anterior, beginsaldo, eindsaldo, ingående saldo, utgående saldo, inngående saldo, primosaldo, alkusaldo, loppusaldo
