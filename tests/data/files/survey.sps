SET LOCALE='UTF-8'.
DATA LIST LIST /id (F3) size (F1) agree (F1) age (F2) income (F8.3) town (A8) born (SDATE10) seen (YMDHMS19) lap (TIME8) share (PCT5.1).
BEGIN DATA
1 3 1 34 987 "N" 1990/02/01 "2024-03-01 12:00:00" 1:30:00 12.5
2 1 4 98 1.234 "S" 1985/12/31 "2024-03-02 06:30:15" 30:00:00 7
3 2 7 51 -1 "X" 2001/07/04 "2024-03-09 00:00:00" 2:00:00 100
4 9 2 99 -8 "N" . "2024-03-10 00:00:00" 3:00:00 30
5 1 5 27 9999 "S" 1970/01/01 "2024-03-11 00:00:00" 4:00:00 45
6 3 3 45 310.5 "N" 1960/01/01 "2024-03-12 00:00:00" 5:00:00 51
END DATA.
VARIABLE LABELS age 'age at interview' agree 'Do you agree with the plan?'.
VALUE LABELS size 1 'small' 2 'medium' 3 'large' 9 'not asked' /agree 1 'not at all' 7 'fully' /age 98 "Don't know" 99 'Refused' /town 'N' 'Nîmes' 'S' 'Arles'.
MISSING VALUES size (9) income (LO THRU -1, 9999) town ('X').
SAVE OUTFILE='survey.sav'.
SAVE OUTFILE='survey.zsav' /ZCOMPRESSED.
