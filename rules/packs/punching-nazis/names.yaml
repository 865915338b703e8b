# Names for suggested characters. Neutral patterns use given names and surnames that do not mark gender.
name_styles:
  - id: american
    feminine: ['{woman} {surname}']
    masculine: ['{man} {surname}']
    neutral: ['{anyone} {surname}']
    parts:
      woman: [
        Alma, Betty, Clara, Dolores, Dorothy, Edna, Evelyn, Frances, Gloria, Hazel, Irene, June, Lois, Loretta, Mabel,
        Marjorie, Norma, Opal, Pearl, Rosa, Ruby, Thelma, Vera, Wilma,
      ]
      man: [
        Alvin, Calvin, Chester, Clarence, Clyde, Earl, Eugene, Floyd, Frank, Harold, Hector, Homer, Leroy, Lloyd,
        Marvin, Otis, Ralph, Raymond, Roy, Russell, Stanley, Vernon, Walter, Wendell,
      ]
      anyone: [
        Billie, Bobbie, Carroll, Dale, Dana, Frankie, Gale, Jackie, Jessie, Jo, Johnnie, Lee, Lou, Lynn, Marion, Merle,
        Ollie, Pat, Sammie, Terry,
      ]
      surname: [
        Abbott, Alvarez, Begay, Bennett, Brooks, Callahan, Carver, Coleman, Dawson, DeLuca, Dixon, Foster, Freeman,
        Garza, Hayes, Holloway, Jensen, Kaplan, Kowalski, Lindgren, Mercer, Nakamura, Novak, Ortega, Porter, Reyes,
        Sullivan, Tate, Whitaker, Yazzie,
      ]
  - id: british
    feminine: ['{woman} {surname}']
    masculine: ['{man} {surname}']
    neutral: ['{anyone} {surname}']
    parts:
      woman: [
        Audrey, Barbara, Beryl, Bronwen, Constance, Daphne, Doreen, Edith, Eileen, Elsie, Enid, Gladys, Gwen, Ivy, Joan,
        Joyce, Mavis, Moira, Muriel, Nora, Olive, Peggy, Sybil, Winifred,
      ]
      man: [
        Albert, Alec, Angus, Arthur, Basil, Bernard, Cecil, Clive, Cyril, Dennis, Desmond, Edmund, Emrys, Geoffrey,
        Gordon, Hugh, Ivor, Leonard, Nigel, Norman, Percy, Reginald, Rupert, Wilfred,
      ]
      anyone: [
        Alex, Ashley, Aubrey, Beverley, Charlie, Evelyn, Freddie, Georgie, Hilary, Jocelyn, Kim, Kit, Laurie, Leslie,
        Lindsay, Morgan, Robin, Sandy, Sidney, Vivian,
      ]
      surname: [
        Ainsworth, Ashby, Barlow, Bevan, Blackwood, Buchanan, Cartwright, Clarke, Doyle, Ellis, Fairfax, Fletcher,
        Fraser, Gresham, Hargreaves, Hobbs, Jenkins, Kerr, Lockwood, MacLeod, Marsh, Okoro, Pemberton, Pritchard, Quinn,
        Rowntree, Sinclair, Thackeray, Tremayne, Wainwright,
      ]
  - id: soviet
    feminine: ['{woman} {surname}', '{woman} {surname-f}']
    masculine: ['{man} {surname}', '{man} {surname-m}']
    neutral: ['{anyone} {surname}']
    parts:
      woman: [
        Alla, Anna, Darya, Galina, Irina, Klavdiya, Larisa, Lidiya, Lyubov, Marina, Nadezhda, Natalya, Nina, Oksana,
        Olga, Polina, Raisa, Tamara, Tatyana, Vera, Yelena, Zoya,
      ]
      man: [
        Aleksei, Anatoly, Andrei, Boris, Dmitri, Fyodor, Grigory, Igor, Ilya, Ivan, Konstantin, Leonid, Maksim, Mikhail,
        Nikolai, Oleg, Pavel, Pyotr, Sergei, Timur, Vasily, Yuri,
      ]
      anyone: [
        Dima, Lera, Lyosha, Mika, Nika, Pasha, Sanya, Sasha, Senya, Shura, Sima, Slava, Stasya, Tosha, Valya, Vitya,
        Zhenya,
      ]
      surname: [
        Belykh, Beridze, Bondar, Boyko, Chernykh, Dolgikh, Gelashvili, Hakobyan, Kim, Koval, Kovalenko, Kravets,
        Lysenko, Melnik, Moroz, Petrenko, Rudenko, Sargsyan, Savchuk, Sedykh, Shevchuk, Tkach, Tkachenko, Tsoi,
        Voloshko, Zhuk,
      ]
      surname-f: [
        Akhmetova, Belova, Fyodorova, Gromova, Karimova, Kozlova, Lebedeva, Morozova, Nikitina, Orlova, Sokolova,
        Sorokina, Volkova, Zuyeva,
      ]
      surname-m: [
        Akhmetov, Belov, Fyodorov, Gromov, Karimov, Kozlov, Lebedev, Morozov, Nikitin, Orlov, Sokolov, Sorokin, Volkov,
        Zuyev,
      ]
  - id: french
    feminine: ['{woman} {surname}']
    masculine: ['{man} {surname}']
    neutral: ['{anyone} {surname}']
    parts:
      woman: [
        Agnès, Amina, Cécile, Colette, Denise, Élise, Françoise, Geneviève, Germaine, Hélène, Jacqueline, Jeanne,
        Lucienne, Madeleine, Marcelle, Margot, Odile, Paulette, Renée, Simone, Solange, Suzanne, Thérèse, Yvette,
      ]
      man: [
        Alain, André, Armand, Bernard, Émile, Étienne, Fernand, Gaston, Georges, Henri, Jacques, Karim, Léon, Lucien,
        Marcel, Maurice, Pascal, Pierre, Raoul, Rémy, Roger, Serge, Thierry, Yves,
      ]
      anyone: [
        Alix, Ange, Camille, Céleste, Clair, Claude, Cyrille, Dany, Dominique, Fred, Gaby, Hyacinthe, Jo, Lou, Maxime,
        Modeste, Sacha, Stéphane,
      ]
      surname: [
        Arnaud, Barbier, Beaumont, Benali, Blanchard, Bonnet, Carpentier, Chevalier, Delorme, Diallo, Dufour, Fabre,
        Faure, Fournier, Garnier, Girard, Lacroix, Lambert, Lefèvre, Lemoine, Marchand, Mercier, Morel, Navarro, Perrin,
        Renard, Roche, Roussel, Vasseur, Vidal,
      ]
  - id: polish
    feminine: ['{woman} {surname}', '{woman} {surname-f}']
    masculine: ['{man} {surname}', '{man} {surname-m}']
    neutral: ['{anyone} {surname}']
    parts:
      woman: [
        Agnieszka, Alina, Barbara, Danuta, Elżbieta, Ewa, Halina, Hanna, Helena, Irena, Jadwiga, Janina, Krystyna,
        Lucyna, Maria, Marta, Stefania, Teresa, Urszula, Wanda, Zofia,
      ]
      man: [
        Adam, Andrzej, Antoni, Bogdan, Bolesław, Czesław, Feliks, Henryk, Jan, Janusz, Jerzy, Józef, Kazimierz, Leszek,
        Marek, Piotr, Ryszard, Stefan, Tadeusz, Wojciech, Zbigniew,
      ]
      anyone: [
        Brzoza, Cień, Czajka, Grom, Iskra, Jawor, Kos, Kruk, Mewa, Orlik, Ryś, Sokół, Sosna, Sowa, Wicher, Wrzos, Zorza,
        Żbik,
      ]
      surname: [
        Adamczyk, Baran, Bednarz, Cieślak, Dudek, Kaczmarek, Kowalczyk, Kozioł, Król, Kubiak, Lis, Marciniak, Mazur,
        Michalak, Nowak, Olejnik, Pawlak, Sikora, Sobczak, Stępień, Szewczyk, Walczak, Wilk, Woźniak, Wójcik, Wróbel,
        Zając,
      ]
      surname-f: [
        Borkowska, Dąbrowska, Jankowska, Kamińska, Lewandowska, Malinowska, Ostrowska, Sadowska, Wiśniewska, Zielińska,
      ]
      surname-m: [
        Borkowski, Dąbrowski, Jankowski, Kamiński, Lewandowski, Malinowski, Ostrowski, Sadowski, Wiśniewski, Zieliński,
      ]
  - id: jewish
    feminine: ['{woman} {surname}']
    masculine: ['{man} {surname}']
    neutral: ['{anyone} {surname}']
    parts:
      woman: [
        Bela, Bluma, Chana, Chaya, Dina, Dvora, Esther, Feige, Frida, Gitl, Golda, Hinda, Leah, Liba, Malka, Mina,
        Miriam, Perl, Rachel, Rivka, Roza, Sara, Tova, Zelda,
      ]
      man: [
        Aron, Avram, Baruch, Chaim, Daniel, David, Eliezer, Emanuel, Ezra, Hersh, Isaac, Jakob, Lev, Mendel, Meyer,
        Moshe, Natan, Pinchas, Reuven, Samuel, Shimon, Szymon, Yosef, Zalman,
      ]
      anyone: [
        Adi, Ariel, Avi, Dani, Eli, Gabi, Lior, Mati, Miki, Noam, Ori, Rafi, Roni, Sasha, Shai, Simcha, Tal, Yona,
      ]
      surname: [
        Abramowicz, Adler, Baum, Behar, Berman, Blum, Cohen, Eisen, Feld, Fischer, Frenkel, Gelber, Halpern, Hirsch,
        Horowitz, Kagan, Katz, Landau, Lerner, Levi, Mandel, Margolis, Perlman, Rabin, Reiss, Rubin, Segal, Shapiro,
        Toledano, Weiss,
      ]
  - id: canadian
    feminine: ['{woman} {surname}']
    masculine: ['{man} {surname}']
    neutral: ['{anyone} {surname}']
    parts:
      woman: [Agnes, Bernice, Eleanor, Florence, Isobel, Lorna, Marguerite, Muriel]
      man: [Allan, Bruce, Donald, Douglas, Gilles, Howard, Murray, Ross]
      anyone: [Blair, Cam, Dale, Jean, Leslie, Lorne, Pat, Robin]
      surname: [Bouchard, Cameron, Cardinal, Gagnon, Hrytsak, Leblanc, MacKay, McLeod, Sinclair, Tremblay, Walsh, Wong]
  - id: indian
    feminine: ['{woman} {surname}']
    masculine: ['{man} {surname}']
    neutral: ['{anyone} {surname}']
    parts:
      woman: [Asha, Indira, Kamala, Lakshmi, Leela, Meera, Nasreen, Zohra]
      man: [Anand, Arjun, Farid, Gopal, Harbans, Karim, Mohan, Rajendra]
      anyone: [Amar, Gurdeep, Jaspal, Kamal, Kiran, Manjit, Noor, Shashi]
      surname: [Bose, Chaudhry, Desai, Gill, Gurung, Iyer, Khan, Malik, Menon, Nair, Rao, Sandhu]
  - id: anzac
    feminine: ['{woman} {surname}']
    masculine: ['{man} {surname}']
    neutral: ['{anyone} {surname}']
    parts:
      woman: [Beryl, Dulcie, Hine, Jean, Marama, Merle, Nancy, Thelma]
      man: [Bruce, Colin, Hemi, Keith, Lachlan, Neville, Stan, Wiremu]
      anyone: [Alex, Billie, Darcy, Kerry, Lindsay, Manaia, Pat, Shannon]
      surname: [Brennan, Campbell, Donovan, Hartley, Kelly, Lawson, McKenzie, Ngata, O'Brien, Parata, Saunders, Walker]
