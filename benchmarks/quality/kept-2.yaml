# As tuning-1.yaml, from yet other packages. Nothing is tuned on these files.
packages:
  - abipy==1.0.0
  - aviary==1.0.1
  - biorefineries==2.23.12
  - burnman==3.0.0
  - econ-ark==0.17.2
  - mesa==3.5.5
  - pyro-hydro==4.5.1
  - sktime==1.4.0
  - spacepy==0.8.0
  - spectrochempy==1.4.0
  - spotpy==1.6.7
  - vitables==3.1.0
  - watertap==1.9.0
files:
  - path: aviary/docs/developer_guide/ai_policy.md
    kind: prose
    queries:
      - may I submit code written by a chatbot
      - rules for contributors who use language models
  - path: aviary/docs/developer_guide/unit_tests.md
    kind: prose
    queries:
      - how to check that my changes broke nothing
      - guide to writing and running the test suite
  - path: aviary/docs/developer_guide/debugging_env_from_github.md
    kind: prose
    queries:
      - reproduce a CI failure on my own machine
      - rebuild the conda setup that the build server used
  - path: aviary/docs/getting_started/expected_user_knowledge.md
    kind: prose
    queries:
      - what should I learn before using the aircraft design tool
      - prerequisites and background reading
  - path: aviary/docs/theory_guide/comparison_to_flops.md
    kind: prose
    queries:
      - which features of the legacy NASA program were carried over
      - why results differ from the old flight optimisation code
  - path: aviary/docs/theory_guide/optimization_algorithms.md
    kind: prose
    queries:
      - should I pick SNOPT, IPOPT or SLSQP
      - how an optimiser differs from a solver
  - path: aviary/docs/theory_guide/mass.md
    kind: prose
    queries:
      - how the weight of airplane parts is estimated
      - notes on the empty weight regressions
  - path: HARK/Calibration/Income/README.md
    kind: prose
    queries:
      - tools for setting how earnings change over a lifetime
      - which papers the wage shock volatilities come from
  - path: HARK/Calibration/SCF/WealthIncomeDist/README.md
    kind: prose
    queries:
      - what the columns mean in the household finance summary
      - how to reproduce the consumer survey statistics
  - path: HARK/Calibration/cpi/us/README.md
    kind: prose
    queries:
      - convert dollars from one year to another
      - where the price index was downloaded from
  - path: HARK/Calibration/life_tables/us_ssa/README.md
    kind: prose
    queries:
      - where the survival probabilities come from
      - notes on the official US mortality sources
  - path: mesa/examples/advanced/alliance_formation/Readme.md
    kind: prose
    queries:
      - agents that team up into bigger agents
      - simulation of coalitions at several levels
  - path: mesa/examples/advanced/sugarscape_g1mt/Readme.md
    kind: prose
    queries:
      - foragers bartering two goods until a price emerges
      - about the sugar and spice simulation
  - path: mesa/examples/advanced/wolf_sheep/Readme.md
    kind: prose
    queries:
      - predators and prey on a grassy grid
      - toy ecosystem where animals eat and breed
  - path: mesa/examples/basic/boid_flockers/Readme.md
    kind: prose
    queries:
      - birds steering together as a swarm
      - simulation of following your neighbours without colliding
  - path: mesa/examples/basic/boltzmann_wealth_model/Readme.md
    kind: prose
    queries:
      - inequality arising from random gifts of money
      - beginner model where people hand each other coins
  - path: mesa/examples/basic/virus_on_network/Readme.md
    kind: prose
    queries:
      - an epidemic spreading between linked nodes
      - susceptible, infected and recovered simulation
  - path: mesa/examples/basic/conways_game_of_life/Readme.md
    kind: prose
    queries:
      - cells that live or die depending on their neighbours
      - about the famous cellular automaton
  - path: biorefineries/cornstover/README.rst
    kind: prose
    queries:
      - making fuel from maize stalks and leaves
      - notes on the cellulosic ethanol plant model
  - path: biorefineries/lactic/README.rst
    kind: prose
    queries:
      - fermenting plant waste into an organic acid
      - plant design with simultaneous or separate saccharification
  - path: biorefineries/fattyalcohols/README.rst
    kind: prose
    queries:
      - unfinished process model with no purification step yet
      - notes on brewing long chain alcohols from sugar
  - path: biorefineries/oilcane/README.md
    kind: prose
    queries:
      - getting biodiesel from an engineered sugar crop
      - plant configurations for pressing oil out of bagasse
  - path: spectrochempy/analysis/readme.rst
    kind: prose
    queries:
      - how the decomposition and regression classes inherit from each other
      - developer notes on giving chemometric models a common structure
  - path: spectrochempy/examples/core/c_importer/readme.rst
    kind: prose
    queries:
      - gallery section on opening instrument files
      - intro to the examples about reading and saving spectra
  - path: spectrochempy/examples/simulation/readme.rst
    kind: prose
    queries:
      - examples of computing solid state NMR lineshapes
      - gallery page for synthetic magnetic resonance spectra
  - path: sktime/libs/saturn/README.md
    kind: prose
    queries:
      - which bundled encoder is for non-commercial use only
      - what was changed in the vendored Forgis code
  - path: HARK/ConsumptionSaving/ConsPortfolioModel.py
    kind: code
    queries:
      - households splitting their savings between stocks and bonds
      - solve for the best share in the risky asset
  - path: HARK/ConsumptionSaving/TractableBufferStockModel.py
    kind: code
    queries:
      - saving as a precaution against losing your job for good
      - Carroll's simplified consumption model
  - path: abipy/ppcodes/ppgen.py
    kind: code
    queries:
      - run an external program to build pseudopotentials
      - wrapper that launches oncvpsp and checks its status
  - path: abipy/benchmarks/bse_haydock.py
    kind: code
    queries:
      - how well an exciton calculation scales with more processors
      - timing the Bethe Salpeter solver in parallel
  - path: aviary/subsystems/geometry/gasp_based/empennage.py
    kind: code
    queries:
      - work out how big an airplane's tail should be
      - area and span of the fin and stabiliser
  - path: burnman/tools/equilibration.py
    kind: code
    queries:
      - find the stable amounts and compositions of coexisting minerals
      - solve for chemical balance in a rock under constraints
  - path: burnman/calibrants/Dorogokupets_2017.py
    kind: code
    queries:
      - using iron as a pressure gauge in experiments
      - calibration constants for three crystal forms of Fe
  - path: burnman/eos/birch_murnaghan.py
    kind: code
    queries:
      - how a solid's volume shrinks when squeezed
      - third order finite strain equation of state
  - path: mesa/discrete_space/voronoi.py
    kind: code
    queries:
      - divide space into regions around the nearest seed
      - irregular cells for agents built by triangulation
  - path: pyro/compressible/problems/sedov.py
    kind: code
    queries:
      - set up a point explosion in a gas
      - initial conditions for the blast wave test
  - path: sktime/performance_metrics/detection/_false_alarm_rate.py
    kind: code
    queries:
      - how often a detector cries wolf
      - metric counting spurious alerts per unit time
  - path: sktime/clustering/k_medoids.py
    kind: code
    queries:
      - group similar time series around representative members
      - clustering where the centres are real samples
  - path: spacepy/LANLstar.py
    kind: code
    queries:
      - neural net shortcut for the radiation belt drift shell
      - predict the third adiabatic invariant from solar wind inputs
  - path: spacepy/empiricals.py
    kind: code
    queries:
      - where the edge of the magnetosphere lies
      - simple formulas for plasmapause position
  - path: spectrochempy/examples/analysis/b_crossdecomposition/plot_pls.py
    kind: code
    queries:
      - predict water content of grain from infrared spectra
      - partial least squares demo
  - path: spotpy/algorithms/morris.py
    kind: code
    queries:
      - find which parameters matter by changing one at a time
      - elementary effects sensitivity screening
  - path: spotpy/algorithms/mcmc.py
    kind: code
    queries:
      - calibrate a model with a random walk that accepts or rejects steps
      - plain Metropolis sampler
  - path: vitables/calculator/calculator_dlg.py
    kind: code
    queries:
      - layout of the window for typing in expressions
      - generated Qt form for doing arithmetic on tables
  - path: watertap/costing/unit_models/steam_ejector.py
    kind: code
    queries:
      - price of a thermocompressor
      - capital and running expense of a vapour jet in desalination
  - path: watertap/core/zero_order_sido.py
    kind: code
    queries:
      - mass balance for a treatment step with one feed and two exits
      - split water into treated and byproduct streams
  - path: spacepy/libspacepy/ctrace2d.c
    kind: code
    queries:
      - C routine that follows field lines across a plane
      - native code for integrating streamlines
  - path: spacepy/libspacepy/cn_solver.c
    kind: code
    queries:
      - implicit time stepping for radial diffusion in C
      - native Crank Nicolson routine
  - path: spacepy/irbempy/irbem-lib-20261127-b334492/source/shieldose2.f
    kind: code
    queries:
      - radiation absorbed behind a layer of aluminium on a spacecraft
      - old NIST Fortran for electron and proton doses
  - path: spacepy/irbempy/irbem-lib-20261127-b334492/source/sgp4_tle.f
    kind: code
    queries:
      - satellite positions from two line elements
      - Fortran orbit propagator
  - path: spotpy/examples/hymod_unix/hymod_cython/hymod.pyx
    kind: code
    queries:
      - turn rainfall into runoff with quick and slow reservoirs
      - Cython version of the catchment model
  - path: aviary/docs/_static/collapsible_headers.js
    kind: code
    queries:
      - fold and unfold sections of a documentation page
      - browser script that hides text under its heading
  - path: mesa/examples/advanced/epstein_civil_violence/agents.py
    kind: code
    queries:
      - code deciding when a police officer makes an arrest
      - classes for the citizen and the cop
  - path: vitables/LICENSE.html
    kind: html
    queries:
      - must I share my source if I modify the viewer
      - web page with the GPL terms
  - path: vitables/htmldocs/usersguide-app1.html
    kind: html
    queries:
      - how to write my own plugin for the data viewer
      - which add-ons come bundled
  - path: vitables/htmldocs/usersguide-app2.html
    kind: html
    queries:
      - reading the manual without leaving the program
      - bookmarks and history in the built-in documentation window
  - path: vitables/htmldocs/usersguide-ch1.html
    kind: html
    queries:
      - what the graphical HDF5 viewer can do
      - requirements and installation for the PyTables GUI
  - path: vitables/htmldocs/usersguide-ch2.html
    kind: html
    queries:
      - tour of the main window and its menus
      - command line options for launching the viewer
  - path: vitables/htmldocs/usersguide-ch3.html
    kind: html
    queries:
      - filter the rows of a huge table by a condition
      - manual chapter on scrolling through data
  - path: vitables/htmldocs/usersguide-ch4.html
    kind: html
    queries:
      - create, move and delete nodes in an HDF5 tree
      - manual chapter on changing groups and attributes
  - path: vitables/htmldocs/usersguide-ch5.html
    kind: html
    queries:
      - change the fonts and colours of the application
      - where are the startup preferences explained
  - path: mesa/examples/advanced/epstein_civil_violence/Epstein Civil Violence.ipynb
    kind: notebook
    queries:
      - plot how many people are rebelling or in jail over time
      - notebook simulating an uprising
  - path: mesa/examples/advanced/pd_grid/analysis.ipynb
    kind: notebook
    queries:
      - does the order of moves affect whether cooperation spreads
      - game theory on a lattice with defectors
  - path: mesa/examples/basic/schelling/analysis.ipynb
    kind: notebook
    queries:
      - mild preferences about neighbours lead to divided cities
      - notebook where unhappy residents move house
  - path: biorefineries/LAOs/analysis.ipynb
    kind: notebook
    queries:
      - economics of making olefins from fermentation products
      - contour plots of cost against titer and yield
  - path: biorefineries/lipidcane/sankey_plot.ipynb
    kind: notebook
    queries:
      - diagram of material flows through a biofuel plant
      - notebook drawing streams as bands between process areas
  - path: aviary/docs/examples/reserve_mission.ipynb
    kind: notebook
    queries:
      - allow extra fuel for diverting to another airport
      - example that tacks contingency phases onto a flight
  - path: aviary/docs/examples_unreviewed/OAS_subsystem.ipynb
    kind: notebook
    queries:
      - plug an outside structural code in to size the wing
      - example of aerostructural optimisation for an airliner
  - path: aviary/docs/developer_guide/coding_standards.ipynb
    kind: notebook
    queries:
      - how should I name variables and format my contribution
      - the project's style guide
  - path: aviary/docs/user_guide_unreviewed/payload_range_functionality.ipynb
    kind: notebook
    queries:
      - how far the plane can fly with a given load
      - chart of trading cargo for distance
  - path: aviary/docs/user_guide_unreviewed/troubleshooting.ipynb
    kind: notebook
    queries:
      - what to try when my aircraft optimisation won't converge
      - advice on starting simple and making sense of bad results
  - path: aviary/docs/user_guide_unreviewed/subsystems/atmosphere.ipynb
    kind: notebook
    queries:
      - air temperature and pressure at each altitude
      - can I simulate flying on Mars or Venus
  - path: aviary/docs/user_guide_unreviewed/subsystems/hamilton_standard.ipynb
    kind: notebook
    queries:
      - predicting propeller thrust and efficiency
      - the seventies method for blade performance
  - path: HARK/Calibration/SCF/WealthIncomeDist/WealthIncomeStats.csv
    kind: table
    queries:
      - how rich Americans are by age and schooling
      - mean and spread of log net worth for each survey year
  - path: HARK/Calibration/life_tables/us_ssa/PerLifeTables_F_Hist_TR2020.csv
    kind: table
    queries:
      - women's chance of dying at each age since 1900
      - female life expectancy figures
  - path: sktime/datasets/data/Lynx/Lynx.csv
    kind: table
    queries:
      - wild cats trapped each year in Canada
      - nineteenth century animal population cycle
  - path: sktime/datasets/data/seatbelts/seatbelts.csv
    kind: table
    queries:
      - monthly road casualties in Britain
      - drivers killed or badly hurt before and after the buckle-up law
  - path: sktime/datasets/data/mitdb/mitdb.csv
    kind: table
    queries:
      - heartbeat trace with the anomalies marked
      - ECG signal from the arrhythmia database
  - path: sktime/datasets/data/Uschange/Uschange.csv
    kind: table
    queries:
      - quarterly growth in American spending and earnings
      - economic indicators with savings and joblessness
  - path: sktime/datasets/data/solar/solar.csv
    kind: table
    queries:
      - half-hourly photovoltaic output
      - electricity made from sunshine in spring 2021
  - path: spotpy/examples/cmf_data/fulda_climate.csv
    kind: table
    queries:
      - daily rain, temperature and flow for a German river
      - weather and discharge starting in 1979
  - path: spotpy/examples/cmf_data/soilmoisture_site24.csv
    kind: table
    queries:
      - how wet the ground is at three depths
      - water content probe readings from Hesse
  - path: spotpy/examples/hymod_unix/bound_units.xlsx
    kind: table
    queries:
      - spreadsheet of streamflow and evaporation going back to the fifties
      - Excel forcing data for the catchment model
  - path: watertap/core/util/periodic_table.csv
    kind: table
    queries:
      - atomic weights and melting points
      - who discovered each chemical element
  - path: watertap/flowsheets/flex_desal/sbce_pricesignal.csv
    kind: table
    queries:
      - electricity tariff every quarter of an hour
      - time of use power rates for a July week
  - path: watertap/flowsheets/METAB/influent_to_wwtp.csv
    kind: table
    queries:
      - what is in the sewage going to the treatment works
      - concentrations of sugars, fatty acids and microbes from a digester
  - path: watertap/flowsheets/lsrro/tests/parameter_sweep_baselines/2_stage_results_LSRRO.csv
    kind: table
    queries:
      - cost of desalinated water for different salinity and recovery
      - reverse osmosis sweep with energy use
  - path: aviary/models/engines/turbofan_28k.csv
    kind: table
    queries:
      - jet engine thrust and fuel burn by speed and height
      - throttle table with nitrogen oxide emissions
  - path: aviary/models/engines/motors/electric_motor_1800Nm_6000rpm.csv
    kind: table
    queries:
      - how efficient the drive is at each speed and torque
      - performance map for electric propulsion
  - path: aviary/models/aircraft/large_turboprop_freighter/large_turboprop_freighter_GASP.csv
    kind: table
    queries:
      - design inputs for a propeller cargo plane
      - dimensions and weights of the big transport aircraft
  - path: aviary/models/aircraft/large_single_aisle_1/aerodynamics_tables/large_single_aisle_1_aero_flaps.csv
    kind: table
    queries:
      - extra lift and drag when the trailing edge is lowered
      - high lift device coefficients by angle of attack
  - path: pyro/compressible/tests/sod_x_0076.h5
    kind: array
    queries:
      - shock tube result
      - gas density and energy from the classic Riemann problem
  - path: pyro/incompressible_viscous/tests/cavity_n64_Re400_0025.h5
    kind: array
    queries:
      - flow in a box with a sliding lid
      - velocity snapshot of a viscous fluid
  - path: pyro/swe/tests/dam_x_0081.h5
    kind: array
    queries:
      - water depth after a barrier bursts
      - shallow water simulation output
  - path: pyro/compressible/tests/rt_0945.h5
    kind: array
    queries:
      - heavy fluid sinking into a lighter one
      - snapshot of the Rayleigh Taylor instability
  - path: abipy/data/refs/sic_relax_HIST.nc
    kind: array
    queries:
      - atom positions and forces at each step of a geometry optimisation
      - silicon carbide settling into its structure
  - path: abipy/data/refs/gaas_optic/gaas_888_OPTIC.nc
    kind: array
    queries:
      - dielectric function of gallium arsenide
      - computed second harmonic response of a semiconductor
  - path: abipy/data/refs/znse_phonons/ZnSe_hex_886.out_PHDOS.nc
    kind: array
    queries:
      - lattice vibration spectrum of zinc selenide
      - phonon density of states split by atom
  - path: abipy/data/refs/ni_ebands/ni_666k_DEN.nc
    kind: array
    queries:
      - electron cloud of nickel on a grid
      - charge density of a magnetic metal
