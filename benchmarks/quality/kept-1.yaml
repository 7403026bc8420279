# As tuning-1.yaml, from yet other packages. Nothing is tuned on these files.
packages:
  - cellprofiler==4.2.8.1
  - chainladder==0.10.1
  - geemap==0.39.1
  - obspy==1.5.2
  - pint-pulsar==1.1.8
  - pmagpy==4.5.2
  - pvdeg==0.7.6
  - pyblp==1.3.0
  - pyneb==1.1.32
  - ross-rotordynamics==3.0.0
  - rsmtool==11.3.0
  - wisdem==4.3.0
files:
  - path: cellprofiler/data/help/other_batch.rst
    kind: prose
    queries:
      - split a huge microscopy job across a compute cluster
      - how do I process thousands of images without the interface
  - path: cellprofiler/data/help/other_3d_identify.rst
    kind: prose
    queries:
      - segmenting nuclei in three dimensions
      - which steps find cells in a volume instead of a flat picture
  - path: cellprofiler/data/help/other_logging.rst
    kind: prose
    queries:
      - make the console print only errors
      - how to get more verbose debug messages
  - path: cellprofiler/data/help/other_plugins.rst
    kind: prose
    queries:
      - adding extra modules that don't come with the program
      - where do I get community add-ons
  - path: cellprofiler/data/help/output_plateviewer.rst
    kind: prose
    queries:
      - browse my pictures well by well
      - help on the clickable map of a multiwell experiment
  - path: cellprofiler/data/help/projects_image_sequences.rst
    kind: prose
    queries:
      - importing time-lapse frames from the microscope
      - how to read in a file with many z slices
  - path: cellprofiler/data/help/why_use_cellprofiler.rst
    kind: prose
    queries:
      - the pitch for automated cell image analysis
      - what this microscopy software is good for
  - path: cellprofiler/data/help/display_interactive_navigation.rst
    kind: prose
    queries:
      - buttons for zooming and panning a figure
      - how to go back to the original view of a plot
  - path: cellprofiler/data/help/output_measurements.rst
    kind: prose
    queries:
      - what the parts of the exported column headings mean
      - naming scheme for per-image and per-object features
  - path: ross/agent_skills/ross/campbell_diagram.md
    kind: prose
    queries:
      - plot natural frequencies against spin speed
      - notes on tracking whirl modes as the rpm rises
  - path: ross/agent_skills/ross/faults.md
    kind: prose
    queries:
      - simulating a cracked or misaligned shaft
      - what happens when the rotor rubs its casing
  - path: ross/agent_skills/ross/gotchas.md
    kind: prose
    queries:
      - easy mistakes when setting up a rotor model
      - reminder that speeds are radians per second and not rpm
  - path: ross/agent_skills/ross/seals.md
    kind: prose
    queries:
      - modelling gas leakage past labyrinth teeth
      - notes on honeycomb and hole pattern elements
  - path: ross/agent_skills/ross/static_analysis.md
    kind: prose
    queries:
      - how much a shaft sags under its own weight
      - getting shear force and bending moment plots
  - path: ross/agent_skills/ross/clearance_analysis.md
    kind: prose
    queries:
      - check that vibration stays inside the running gaps
      - unbalance test required by the compressor standard
  - path: ross/agent_skills/ross/bearings_advanced.md
    kind: prose
    queries:
      - stiffness and damping of oil film supports
      - guide to tilting pad and journal models
  - path: ross/interface/README_INTERFACE.md
    kind: prose
    queries:
      - how to install and launch the rotating machinery web app
      - feature overview of the Flask front end
  - path: obspy/CONTRIBUTORS.txt
    kind: prose
    queries:
      - names of everyone who helped write the seismology library
      - alphabetical list of authors
  - path: obspy/realtime/README.txt
    kind: prose
    queries:
      - about the package for processing live seismic data
      - which EU project paid for the streaming earthquake tools
  - path: obspy/io/stationxml/data/Variations-FDSNSXML-SEED.txt
    kind: prose
    queries:
      - differences between the old and new station metadata formats
      - what gets lost when converting SEED to XML
  - path: obspy/io/segy/tests/data/readme.txt
    kind: prose
    queries:
      - where the sample seismic survey traces came from
      - which test files are big endian or IBM float
  - path: obspy/io/ah/tests/data/TSG/Readme_TSG_response.txt
    kind: prose
    queries:
      - gain and calibration of seismometers at an old Soviet station
      - notes on poles and zeros for the Borovoye instruments
  - path: obspy/io/mseed/src/libmseed/LICENSE.txt
    kind: prose
    queries:
      - can I ship the miniSEED library in a commercial product
      - the GNU copyleft terms
  - path: pint/data/examples/README.md
    kind: prose
    queries:
      - which papers the sample pulsar observations are from
      - sources of the demo timing files
  - path: data_files/convert_2_magic/cit_magic/README
    kind: prose
    queries:
      - who measured the Berkeley and USGS rock samples
      - citation for the impact crater breccia data
  - path: data_files/generic_magic/CR/README
    kind: prose
    queries:
      - the command for importing a cooling rate experiment
      - one-line note on converting the Megiddo measurements
  - path: SPD/lib/lib_curvature.py
    kind: code
    queries:
      - fit a circle through a set of points
      - code that measures how bent an Arai plot is
  - path: cellprofiler/modules/reducenoise.py
    kind: code
    queries:
      - clean up a grainy image by comparing similar patches
      - non-local means filter
  - path: cellprofiler/modules/shrinktoobjectcenters.py
    kind: code
    queries:
      - replace each segmented blob with a single dot
      - module that keeps only the centroids
  - path: cellprofiler/modules/untangleworms.py
    kind: code
    queries:
      - separate nematodes lying across each other in a picture
      - code that learns C. elegans body shapes from training images
  - path: chainladder/adjustments/bootstrap.py
    kind: code
    queries:
      - resample residuals to get a range for insurance reserves
      - simulate many loss triangles with overdispersed Poisson
  - path: chainladder/methods/capecod.py
    kind: code
    queries:
      - reserving method that derives the expected loss ratio from exposure
      - the Stanard Buhlmann estimate of ultimate claims
  - path: examples/07_generator/dfig.py
    kind: code
    queries:
      - sizing a doubly fed induction machine for a wind turbine
      - example script that minimises generator cost
  - path: geemap/ml.py
    kind: code
    queries:
      - use a locally trained random forest in Earth Engine
      - turn decision trees into text
  - path: geemap/conversion.py
    kind: code
    queries:
      - translate JavaScript mapping scripts into Python
      - code that batch rewrites scripts as notebooks
  - path: obspy/io/nlloc/core.py
    kind: code
    queries:
      - read hypocentres written by an earthquake location program
      - export phase picks for NonLinLoc
  - path: obspy/core/event/resourceid.py
    kind: code
    queries:
      - unique IDs that let quake catalogue objects refer to each other
      - look up an object from its identifier string
  - path: obspy/signal/trigger.py
    kind: code
    queries:
      - detect when an earthquake starts in a waveform
      - short term over long term average picker
  - path: pint/output/publish.py
    kind: code
    queries:
      - make a table of pulsar parameters for a paper
      - code that writes fit results as LaTeX
  - path: pint/models/binary_ddk.py
    kind: code
    queries:
      - pulsar orbit model corrected for proper motion and parallax
      - code with the Kopeikin inclination terms
  - path: pint/bayesian.py
    kind: code
    queries:
      - priors and likelihood for sampling a pulsar fit
      - hook a timing model up to MCMC
  - path: pvdeg/fatigue.py
    kind: code
    queries:
      - solder joints wearing out from daily heating and cooling
      - thermal cycling damage in solar panels
  - path: pvdeg/letid.py
    kind: code
    queries:
      - silicon cells losing efficiency under light and heat, then recovering
      - code for carrier lifetime as defects change state
  - path: pyblp/results/optimal_instrument_results.py
    kind: code
    queries:
      - re-estimate a demand model with more efficient IVs
      - class holding the computed best instruments
  - path: pyneb/extinction/red_corr.py
    kind: code
    queries:
      - correct emission lines for interstellar dust
      - code with a choice of extinction laws
  - path: pyneb/utils/FortranFormat.py
    kind: code
    queries:
      - parse fixed width records using specifiers like 2I4
      - read and write text the way Fortran does
  - path: ross/coupling_element.py
    kind: code
    queries:
      - the flexible joint between two shafts
      - mass and stiffness matrices for a drive train connector
  - path: rsmtool/container.py
    kind: code
    queries:
      - keep several named dataframes together in one object
      - dictionary-like holder for tables and their paths
  - path: wisdem/pyframe3dd/pyframe3dd.py
    kind: code
    queries:
      - wrapper around a C solver for beams and trusses
      - compute displacements and reactions of a loaded structure
  - path: obspy/io/css/tests/data/css2ascii.c
    kind: code
    queries:
      - C program that dumps seismic waveforms as plain text
      - small command line converter for CSS data
  - path: geemap/data/javascripts/ModisQaBands.js
    kind: code
    queries:
      - mask clouds and deep sea in satellite pictures
      - script that unpacks quality flag bits
  - path: ross/interface/frontend/core/persistence.js
    kind: code
    queries:
      - keep my work after the browser tab is closed
      - javascript that autosaves to local storage
  - path: cellprofiler/gui/html/test_mode_help.html
    kind: html
    queries:
      - try out a pipeline one step at a time before the full run
      - help page on previewing settings on a single image
  - path: cellprofiler/gui/html/identify_features_help.html
    kind: html
    queries:
      - help page on detecting nuclei and the cells around them
      - what primary and secondary objects are
  - path: cellprofiler/gui/html/exporting_results_help.html
    kind: html
    queries:
      - get my cell measurements into Excel
      - should I save to a spreadsheet or a database
  - path: dialogs/help_files/ErMagicAgeHelp.html
    kind: html
    queries:
      - how to enter how old the rock sites are
      - help for filling in dating units and methods
  - path: dialogs/help_files/ErMagicLocationHelp.html
    kind: html
    queries:
      - what to put for the type of place that was sampled
      - help on listing DOIs for a study locality
  - path: ross/interface/frontend/index.html
    kind: html
    queries:
      - main screen of the rotor building app
      - page with buttons for adding shafts, disks and gears
  - path: geemap/data/template/legend.html
    kind: html
    queries:
      - template for a map's colour key
      - little box of swatches with placeholder labels
  - path: data_files/convert_2_magic/cit_magic/Craig_Jones_webpage_of_PMag_file_formats_CIT_file_format_source.html
    kind: html
    queries:
      - column layout of Caltech style paleomagnetic files
      - saved web page explaining what goes in a SAM file
  - path: rsmtool/notebooks/fairness_analyses.ipynb
    kind: notebook
    queries:
      - is the automatic grader biased against some groups
      - report section on scoring errors across demographics
  - path: rsmtool/notebooks/consistency.ipynb
    kind: notebook
    queries:
      - how well two human markers agree
      - report section on inter-rater reliability
  - path: rsmtool/notebooks/pca.ipynb
    kind: notebook
    queries:
      - how much variance the leading components explain
      - scree plot of the scoring features
  - path: rsmtool/notebooks/true_score_evaluation.ipynb
    kind: notebook
    queries:
      - judging machine marks while allowing for rater error
      - where is the PRMSE table produced
  - path: rsmtool/notebooks/explanations/shap_plots.ipynb
    kind: notebook
    queries:
      - charts of which features drive the predictions
      - notebook with the beeswarm of Shapley values
  - path: rsmtool/notebooks/comparison/score_distributions.ipynb
    kind: notebook
    queries:
      - confusion matrices for the old and new grader
      - compare what share of responses got each mark
  - path: rsmtool/notebooks/sysinfo.ipynb
    kind: notebook
    queries:
      - record which OS and library versions made the report
      - list the installed Python packages
  - path: data_files/SVEI_demo.ipynb
    kind: notebook
    queries:
      - check whether magnetic directions fit a secular variation model
      - demo of correcting inclination flattening in sediments
  - path: data_files/PmagPy_introduction.ipynb
    kind: notebook
    queries:
      - where to begin with the rock magnetism toolkit
      - overview of what the other paleomagnetism notebooks cover
  - path: data_files/3_0/Megiddo/ages_from_samples_to_sites.ipynb
    kind: notebook
    queries:
      - moving dates up a level in the archaeological dig tables
      - scratch notebook reshuffling Megiddo specimen records
  - path: data_files/notebooks/data_model_conversion.ipynb
    kind: notebook
    queries:
      - upgrade old MagIC files to the newer version
      - notebook on translating measurement records from 2.5 to 3.0
  - path: data_files/notebooks/Uploading contributions (with validations).ipynb
    kind: notebook
    queries:
      - check tables for errors before submitting to the database
      - notebook that breaks a dataset on purpose to see what is caught
  - path: data_files/convert_2_magic/fla_magic/mejia04.pdf
    kind: pdf
    queries:
      - paper on the ancient magnetic field from Argentine volcanic rocks
      - study of basalts at the tip of South America
  - path: data_files/iodp_magic/ProcessingPmagData.docx
    kind: pdf
    queries:
      - instructions for handling magnetics data aboard the drill ship
      - Word guide to starting the notebook on the shipboard Mac
  - path: chainladder/utils/data/clrd.csv
    kind: table
    queries:
      - losses and premiums for hundreds of named US insurers
      - company reserves by line of business in the nineties
  - path: chainladder/utils/data/friedland_med_mal.csv
    kind: table
    queries:
      - payouts for lawsuits against doctors
      - malpractice claims from the seventies
  - path: chainladder/utils/data/friedland_wc_self_insurer.csv
    kind: table
    queries:
      - workplace injury claims alongside payroll
      - workers compensation counts and average cost by year
  - path: chainladder/utils/data/prism.csv
    kind: table
    queries:
      - individual home and car claims with deductibles
      - one row per insurance claim with report and closing dates
  - path: pvdeg/data/psm4_miami.csv
    kind: table
    queries:
      - a year of hourly sunshine and humidity in Florida
      - weather file with irradiance and wind
  - path: pvdeg/data/module_temperature.csv
    kind: table
    queries:
      - how hot a solar panel got each hour
      - panel heat readings over a year
  - path: pvdeg/data/PVL_GenProfile.xlsx
    kind: table
    queries:
      - charge carriers created at each depth in a solar cell
      - spreadsheet of light absorption through a wafer
  - path: pyblp/data/nevo_products.csv
    kind: table
    queries:
      - breakfast cereal prices and market shares
      - brands by city with sugar content and sogginess
  - path: pyblp/data/blp_products.csv
    kind: table
    queries:
      - car models with price, horsepower and mileage
      - automobile market shares since 1971
  - path: pyblp/data/petrin_agents.csv
    kind: table
    queries:
      - simulated households with income and family size
      - consumer draws for the minivan study
  - path: geemap/data/template/ee_data_catalog.csv
    kind: table
    queries:
      - which satellite collections are available and for what years
      - index of geospatial datasets with their providers
  - path: geemap/data/template/ee_api_docs.csv
    kind: table
    queries:
      - every Earth Engine function with its arguments
      - reference table of methods and return types
  - path: obspy/geodetics/data/Flinn-Engdahl.csv
    kind: table
    queries:
      - numbered names of the world's earthquake zones
      - look up a geographic region from its code
  - path: wisdem/library/landbosse/ge15_public.xlsx
    kind: table
    queries:
      - cranes, crews and cables for putting up a wind farm
      - workbook with turbine part weights and lift heights
  - path: data_files/iodp_magic/U999A/U999A_disturbances.xlsx
    kind: table
    queries:
      - which stretches of core were damaged by drilling
      - depth intervals where the sediment got sucked in
  - path: data_files/iodp_magic/U999A/KLY4S_data/ex-kappa_17_5_2019.csv
    kind: table
    queries:
      - magnetic susceptibility of core samples along three axes
      - anisotropy readings down a borehole
  - path: data_files/irm_unmix/irm_unmix_example_fit.csv
    kind: table
    queries:
      - remanence curve split into three components
      - fitted coercivity distributions against applied field
  - path: obspy/signal/data/noise_models.npz
    kind: array
    queries:
      - quietest and loudest background ground motion by period
      - Peterson's reference curves
  - path: obspy/taup/data/prem.npz
    kind: array
    queries:
      - precomputed ray paths through a standard Earth model
      - wave speeds in mantle and core for travel times
  - path: obspy/imaging/data/viridis.npz
    kind: array
    queries:
      - RGB values of a colour scale
      - the purple to yellow palette
  - path: obspy/core/data/example.npz
    kind: array
    queries:
      - demo seismogram with three components
      - vertical, north and east ground motion
  - path: obspy/signal/tests/data/ppsd_kw1_ehz.npz
    kind: array
    queries:
      - saved power spectra for one seismic station
      - binned spectral densities with the times processed
  - path: obspy/io/reftek/tests/data/unpacked_data_steim2.npy
    kind: array
    queries:
      - expected samples after decompressing a datalogger recording
      - reference integers for the Steim decoder test
  - path: pyneb/atomic_data_fits/h_i_rec_SH95.hdf5
    kind: array
    queries:
      - strength of hydrogen lines by temperature and density
      - Balmer emissivities from Storey and Hummer
  - path: pyneb/atomic_data_fits/o_ii_rec_SSB17-B-opt.hdf5
    kind: array
    queries:
      - recombination coefficients for ionised oxygen
      - grid of visible oxygen line strengths in nebulae
