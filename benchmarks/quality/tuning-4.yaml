# As tuning-1.yaml, from other packages.
packages:
  - ase==3.30.0
  - causalpy==0.9.0
  - colour-science==0.4.7
  - datalab-platform==1.3.0
  - dipy==1.12.1
  - genx3==3.8.16
  - gsw==3.6.23
  - islp==0.6.0
  - lifelib==0.17.6
  - nilearn==0.14.1
  - pyfolio-reloaded==0.10.3
  - pynwb==4.2.0
  - pyomo==6.11.0
  - pyuvdata==3.2.9
  - taxcalc==6.8.5
  - thermo==0.6.1
files:
  - path: nilearn/datasets/description/haxby2001.rst
    kind: prose
    queries:
      - brain scans of people looking at faces and houses
      - notes on the study of how vision tells kinds of object apart
  - path: nilearn/datasets/description/development_fmri.rst
    kind: prose
    queries:
      - kids and grown-ups watching a film in the scanner
      - which data is for guessing age from brain activity
  - path: nilearn/datasets/description/oasis1.rst
    kind: prose
    queries:
      - grey matter scans from the Alzheimer's centre
      - which brain anatomy data comes with a usage agreement
  - path: nilearn/datasets/description/miyawaki2008.rst
    kind: prose
    queries:
      - rebuilding the picture someone saw from their brain activity
      - notes on the mind reading experiment with small image patches
  - path: nilearn/datasets/description/ABIDE_pcp.rst
    kind: prose
    queries:
      - resting brain scans of autistic people and controls
      - notes on the autism imaging collection pooled from many sites
  - path: nilearn/datasets/description/talairach_atlas.rst
    kind: prose
    queries:
      - brain labels traced from an old printed book of slices
      - where are the notes on lobes, gyri and Brodmann areas
  - path: nilearn/datasets/description/icbm152_2009.rst
    kind: prose
    queries:
      - the standard average brain that scans are aligned to
      - which release of the MNI reference do we use
  - path: nilearn/datasets/description/spm_auditory.rst
    kind: prose
    queries:
      - scanner experiment where someone listened to words
      - block design alternating rest and sound
  - path: lifelib/libraries/economic_curves/stationary_bootstrap/README.md
    kind: prose
    queries:
      - resampling a time series in chunks because observations are not independent
      - write-up on bootstrapping interest rates that have business cycles
  - path: lifelib/libraries/economic_curves/correlated_brownian_motion/README.md
    kind: prose
    queries:
      - how to generate random walks that move together
      - write-up on making linked noise sources from a covariance matrix
  - path: lifelib/libraries/economic_curves/bisection_alpha/README.md
    kind: prose
    queries:
      - choosing the convergence speed when extrapolating risk-free rates
      - write-up on calibrating a yield curve parameter by halving an interval
  - path: lifelib/libraries/uklib/products/with_profits/product-spec.md
    kind: prose
    queries:
      - British savings policy with bonuses and smoothed payouts
      - terms of the UK participating life fund
  - path: lifelib/libraries/frlib/products/assurance_emprunteur/product-spec.md
    kind: prose
    queries:
      - French cover that repays a mortgage if the borrower dies
      - description of home loan insurance for disability and inability to work
  - path: lifelib/libraries/jplib/products/cancer/technical-notes.md
    kind: prose
    queries:
      - how we project claims for the Japanese tumour diagnosis policy
      - modelling assumptions for insurance paying out on cancer treatment
  - path: lifelib/libraries/delib/products/riester_rente/model.md
    kind: prose
    queries:
      - how the German state-subsidised pension was coded
      - notes on the retirement plan model with government allowances per child
  - path: lifelib/libraries/krlib/products/child/product-spec.md
    kind: prose
    queries:
      - Korean policy that parents buy before the baby is born
      - terms of the kids' health and accident cover with lots of riders
  - path: lifelib/libraries/uslib/references/regulatory-and-actuarial-references.md
    kind: prose
    queries:
      - reading list of American rules for life insurers
      - where are the sources on US reserving standards and annuity regulation
  - path: taxcalc/reforms/TCJA.md
    kind: prose
    queries:
      - how to compare against the law before the Trump tax cuts
      - questions and answers about the baseline changing after the 2017 reform
  - path: taxcalc/validation/taxsim35/Differences_Explained.md
    kind: prose
    queries:
      - why our results disagree with the other tax simulator
      - list of known mismatches in earned income credit by year
  - path: taxcalc/assumptions/ASSUMPTIONS.md
    kind: prose
    queries:
      - how to write the config for how the economy reacts to a reform
      - guide to the syntax of the growth and consumption settings file
  - path: pynwb/nwb-schema/docs/storage/source/storage_hdf5.rst
    kind: prose
    queries:
      - how neurophysiology recordings are laid out on disk
      - mapping the spec's groups, links and data types to the file backend
  - path: pynwb/nwb-schema/docs/format/source/format_release_notes.rst
    kind: prose
    queries:
      - what changed between versions of the neuroscience data standard
      - changelog that mentions spike waveform fields
  - path: pynwb/nwb-schema/docs/format/source/software_process.rst
    kind: prose
    queries:
      - checklist for publishing a new version of the schema
      - when do I bump the version number and add the alpha suffix
  - path: pynwb/nwb-schema/Legal.txt
    kind: prose
    queries:
      - notice that the US government keeps rights in the software
      - who to contact at Berkeley Lab about distribution
  - path: genx/models/databases/f1f2_nist/README.txt
    kind: prose
    queries:
      - where the atomic X-ray scattering numbers came from
      - how to cite the NIST attenuation tables
  - path: nilearn/surface/data/README.md
    kind: prose
    queries:
      - how to regenerate the evenly spread points inside a ball
      - note on why the sampling positions were precomputed
  - path: ase/pourbaix.py
    kind: code
    queries:
      - which phases are stable in water at a given pH and voltage
      - code for corrosion stability diagrams
  - path: ase/phonons.py
    kind: code
    queries:
      - lattice vibrations of a crystal by nudging atoms
      - code for vibrational band structure and density of states
  - path: ase/md/langevin.py
    kind: code
    queries:
      - thermostat with friction and random kicks
      - code that simulates atoms moving at constant temperature
  - path: ase/optimize/basin.py
    kind: code
    queries:
      - find the lowest energy structure by random jumps and relaxation
      - global minimum search for atom clusters
  - path: ase/eos.py
    kind: code
    queries:
      - fit energy against volume to get the bulk modulus
      - code for how stiff a solid is under compression
  - path: ase/db/static/row.js
    kind: code
    queries:
      - javascript that sets up the 3D molecule viewer
      - browser script for repeating the unit cell
  - path: dipy/denoise/gibbs.py
    kind: code
    queries:
      - remove ringing near sharp edges in MRI
      - code that fixes truncation artefacts with subvoxel shifts
  - path: dipy/segment/mask.py
    kind: code
    queries:
      - strip the skull and background from a head scan
      - code that thresholds a volume and crops it to its bounding box
  - path: nilearn/decoding/searchlight.py
    kind: code
    queries:
      - slide a small sphere through the brain and train a classifier at each spot
      - map where local voxel patterns predict the condition
  - path: nilearn/glm/thresholding.py
    kind: code
    queries:
      - correct a statistical brain map for multiple comparisons
      - code that keeps only the significant voxels and clusters
  - path: pyfolio/capacity.py
    kind: code
    queries:
      - how many days it would take to sell off our holdings
      - how much money a strategy can handle given trading volume
  - path: pyfolio/interesting_periods.py
    kind: code
    queries:
      - date ranges of market crashes and crises
      - where are the dotcom bust and Lehman collapse defined
  - path: thermo/electrochem.py
    kind: code
    queries:
      - density and viscosity of salt solutions
      - code for conductivity and ionic strength of electrolytes
  - path: thermo/group_contribution/joback.py
    kind: code
    queries:
      - estimate boiling and critical points from a molecule's fragments
      - guess chemical properties by adding up functional groups
  - path: taxcalc/behresp.py
    kind: code
    queries:
      - how people change their earnings when tax rates change
      - code applying income and substitution elasticities
  - path: causalpy/experiments/regression_kink.py
    kind: code
    queries:
      - causal effect from a change of slope at a threshold
      - quasi-experiment where the trend bends instead of jumping
  - path: datalab/utils/macrorecovery.py
    kind: code
    queries:
      - get back unsaved scripts after a crash
      - autosave for edits in progress
  - path: gsw/geostrophy.py
    kind: code
    queries:
      - ocean current speed from salinity and temperature profiles
      - code for dynamic height and the Coriolis parameter
  - path: pyomo/contrib/iis/mis.py
    kind: code
    queries:
      - explain why my optimisation model has no solution
      - find the smallest set of conflicting constraints
  - path: pyuvdata/utils/redundancy.py
    kind: code
    queries:
      - group antenna pairs that have the same separation
      - code that finds duplicate spacings in a radio array
  - path: pyomo/contrib/appsi/cmodel/src/interval.cpp
    kind: code
    queries:
      - C++ arithmetic on lower and upper bounds
      - native code for the range of a product or power with infinite limits
  - path: pyomo/contrib/pynumero/src/ma57Interface.cpp
    kind: code
    queries:
      - C++ wrapper round the Fortran sparse symmetric solver
      - glue code for HSL matrix factorisation
  - path: pyomo/contrib/cspline_external/src/functions.cpp
    kind: code
    queries:
      - C++ that evaluates a piecewise cubic curve from a file of knots
      - smooth interpolation plugin for the AMPL solver
  - path: pyuvdata/uvdata/src/pack.c
    kind: code
    queries:
      - C routines that swap byte order when reading from disk
      - convert big-endian integers and floats to the machine's format
  - path: pyuvdata/uvdata/src/maskio.c
    kind: code
    queries:
      - C code for reading and writing bad-data flags as bits
      - low level bitmap routines for blanking radio data
  - path: gsw/tests/gsw_check_functions_save.m
    kind: code
    queries:
      - MATLAB script that verifies the seawater toolbox
      - script comparing every oceanography function with its expected answer
  - path: ase/db/templates/row.html
    kind: html
    queries:
      - web page showing the details of one atomic structure
      - template with the cell axes and an xyz download button
  - path: ase/db/templates/search.html
    kind: html
    queries:
      - page with the query box for browsing the materials database
      - template that lists the keys you can filter on
  - path: causalpy/templates/report.html
    kind: html
    queries:
      - template for the write-up of an intervention's effect
      - page layout with diagnostic plots and pass or fail robustness checks
  - path: colour/htmlcov/index.html
    kind: html
    queries:
      - overview of how much of each module the tests exercise
      - what is our total percentage of tested lines
  - path: colour/htmlcov/z_43e907bb3d0c8f75_rayleigh_py.html
    kind: html
    queries:
      - which lines of the blue sky scattering code are untested
      - annotated source page for optical depth of air
  - path: colour/htmlcov/z_43da68e91f852fcb_machado2009_py.html
    kind: html
    queries:
      - test coverage of the colour blindness simulation
      - annotated source page on how red-green deficient people see
  - path: colour/htmlcov/z_f2c42f7581e910c8_whiteness_py.html
    kind: html
    queries:
      - untested lines in the formulas for how white a sample looks
      - coverage page for the paper and textile whiteness scores
  - path: colour/htmlcov/z_7a70a7d79d984475_iridas_cube_py.html
    kind: html
    queries:
      - coverage page for loading colour grading lookup tables
      - which lines of the cube file reader and writer were never run
  - path: pyfolio/examples/slippage_example.ipynb
    kind: notebook
    queries:
      - how much trading costs eat into a backtest
      - tutorial sweeping worse and worse fill prices
  - path: pyfolio/examples/round_trip_tear_sheet_example.ipynb
    kind: notebook
    queries:
      - win rate and holding time of individual trades
      - tutorial on whether profits came from a few lucky bets
  - path: pyfolio/examples/sector_mappings_example.ipynb
    kind: notebook
    queries:
      - break a portfolio down by industry
      - tutorial on assigning tickers to groups for allocation plots
  - path: genx/examples/bumps_integration.ipynb
    kind: notebook
    queries:
      - trying several optimisers on a reflectometry model
      - notebook with MCMC uncertainties for a thin film fit
  - path: genx/examples/publication_graphics.ipynb
    kind: notebook
    queries:
      - making reflectivity figures for a paper
      - notebook plotting measured points with error bars against the simulated curve
  - path: lifelib/libraries/cluster/cluster_model_points.ipynb
    kind: notebook
    queries:
      - shrink an insurance portfolio to a few representative policies
      - notebook using k-means to compress contracts
  - path: lifelib/libraries/economic/hull-white-simulation.ipynb
    kind: notebook
    queries:
      - simulating mean-reverting interest rate paths
      - walk through the one-factor short rate model
  - path: lifelib/libraries/ifrs17sim/ifrs17sim_csm_waterfall.ipynb
    kind: notebook
    queries:
      - bridge chart of how unearned insurance profit is released
      - notebook plotting amortisation of the contractual service margin
  - path: lifelib/libraries/savings/savings_example1.ipynb
    kind: notebook
    queries:
      - value a maturity guarantee by Monte Carlo and compare with the put formula
      - notebook on the cost of a variable annuity's minimum payout
  - path: lifelib/libraries/basiclife/create_premium_table.ipynb
    kind: notebook
    queries:
      - notebook that works out term insurance prices by age and duration
      - how the rates for in-force policies were generated
  - path: lifelib/libraries/fastlife/fastlife-introduction.ipynb
    kind: notebook
    queries:
      - speeding up life projections by doing all policies at once
      - tour of the vectorised actuarial model
  - path: lifelib/libraries/economic_curves/NelsonSiegelSvensson/NelsonSiegelSvenssonExample.ipynb
    kind: notebook
    queries:
      - fit a six-parameter curve through a few bond yields
      - small notebook interpolating rates to other maturities
  - path: datalab/data/doc/DataLab_en.pdf
    kind: pdf
    queries:
      - manual for the signal and image processing desktop app
      - user guide with tutorials on laser beams and spectra
  - path: pynwb/nwb-schema/docs/format/source/figures/unit_times_refactor_nwb2_release_notesV2_Part1.pdf
    kind: pdf
    queries:
      - diagram of how neuron firing times are stored in the old and new format
      - figure showing spikes in one long vector with an index
  - path: ISLP/data/Bikeshare.csv
    kind: table
    queries:
      - hourly cycle rentals with the weather
      - how many casual and registered riders there were each day
  - path: ISLP/data/OJ.csv
    kind: table
    queries:
      - which of two orange juice brands shoppers bought
      - store purchases with discounts and brand loyalty
  - path: ISLP/data/Hitters.csv
    kind: table
    queries:
      - baseball players' pay and batting stats
      - career home runs against earnings
  - path: ISLP/data/Publication.csv
    kind: table
    queries:
      - how long clinical trials took to appear in a journal
      - study budgets, sample sizes and whether the result was positive
  - path: causalpy/data/banks.csv
    kind: table
    queries:
      - how many banks stayed open during the Great Depression
      - daily counts of lenders in business in two Fed districts from 1929
  - path: causalpy/data/nhefs.csv
    kind: table
    queries:
      - weight change after giving up cigarettes
      - health survey of smokers with exercise and schooling
  - path: causalpy/data/drinking.csv
    kind: table
    queries:
      - causes of death in young people around their 21st birthday
      - car crash and suicide rates by age for the alcohol law study
  - path: causalpy/data/AJR2001.csv
    kind: table
    queries:
      - settler death rates and national income in former colonies
      - country data on institutions, malaria and prosperity
  - path: thermo/Law/EPA 2012 Chemical Data Reporting.csv
    kind: table
    queries:
      - pounds of each substance made, imported and exported in the US
      - industrial production volumes by CAS number
  - path: thermo/Phase Change/Bell 2018 je7b00967_si_001.tsv
    kind: table
    queries:
      - critical temperature and pressure with three fitted coefficients per compound
      - table of fluid constants with InChI keys from a paper's supplement
  - path: thermo/Phase Change/PSRK interaction parameters.tsv
    kind: table
    queries:
      - group pair coefficients for the predictive Soave equation of state
      - headerless table of mixing parameters between functional groups
  - path: taxcalc/growfactors.csv
    kind: table
    queries:
      - yearly multipliers for wages, prices and benefits
      - rates used to age tax records into the future
  - path: nilearn/interfaces/fmriprep/data/test-v21_desc-confounds_timeseries.tsv
    kind: table
    queries:
      - head motion and nuisance signals for each scan volume
      - table of regressors for cleaning fMRI
  - path: pyuvdata/data/hera_ant_pos.csv
    kind: table
    queries:
      - where each dish of the radio telescope stands
      - xyz coordinates of the antennas
  - path: lifelib/libraries/assets/BasicBonds/bond_data.xlsx
    kind: table
    queries:
      - spreadsheet of fixed income holdings with coupons and maturities
      - list of debt securities with face amounts and spreads
  - path: lifelib/libraries/basiclife/BasicTerm_S/mort_table.xlsx
    kind: table
    queries:
      - chance of dying at each age
      - spreadsheet of death rates by years since the policy began
  - path: lifelib/libraries/ifrs17a/Files/ifrs17-template/CreditDefaultRate.xlsx
    kind: table
    queries:
      - probability a counterparty fails to pay, by rating
      - spreadsheet of risk for AAA, AA and lower grades
  - path: dipy/data/files/t1_coronal_slice.npy
    kind: array
    queries:
      - single front-facing picture from an anatomical head MRI
      - 2D brain image saved as an array
  - path: dipy/data/files/evenly_distributed_sphere_642.npz
    kind: array
    queries:
      - mesh of directions spread uniformly over a globe
      - vertices and triangles of a unit ball's surface
  - path: dipy/data/files/cb_2.npz
    kind: array
    queries:
      - two sample bundles of nerve fibre tracks
      - streamline points and offsets for the cingulum
  - path: ISLP/data/NCI60data.npy
    kind: array
    queries:
      - gene expression of cancer cell lines
      - microarray matrix with 64 samples and thousands of genes
  - path: gsw/tests/gsw_cv_v3_0.npz
    kind: array
    queries:
      - reference casts and expected results for seawater calculations
      - arrays of Arctic salinity, temperature and sea ice values
  - path: pyuvdata/data/mwa_config_data/Chebychev_coeff.h5
    kind: array
    queries:
      - polynomial lookup for correcting correlator quantisation
      - grid of coefficients for the Van Vleck fix
  - path: pyuvdata/data/mwa_config_data/mwax_pfb_bandpass_40kHz.h5
    kind: array
    queries:
      - frequency response across one coarse channel of the telescope
      - filter bank gain shape with 32 values
  - path: datalab/data/tests/reordering_test.h5
    kind: array
    queries:
      - saved workspace with a Lorentzian, its derivatives and spectra
      - test session of signal groups for checking rearranging
